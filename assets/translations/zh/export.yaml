# The export dialog and its result
Export: 导出
Export…: 导出…
Export all presets: 导出全部预设
Exporting: 正在导出
Exported: 导出结果
Export cancelled.: 已取消导出。
Could not export: 无法导出
Exported to {name}: 已导出到 {name}
"These files will be deleted, and the new export will take their place:": 以下文件将被删除，并由新的导出取代：
"{count} files, from {first} to {last}": "{count} 个文件，从 {first} 到 {last}"
Preset: 预设
Load: 载入
Defaults: 默认设置
Save as a preset: 存为预设
Delete preset: 删除预设
Output: 输出位置
Bones: 骨骼
Pages: 页面
Picture: 画面
Estimating the size…: 正在估算大小…
"{frames} frames of {width} × {height}: about {size} on disk, and {memory} of texture memory": "{frames} 帧，{width} × {height}：约占磁盘 {size}，纹理内存 {memory}"
Dark: 深色
Grey: 灰色
Intro: 入场
Outro: 退场

# Recovery and relinking
Recover unsaved work…: 恢复未保存的工作…
Recover unsaved work?: 要恢复未保存的工作吗？
"{name} had unsaved changes at {time}, when its window stopped.": "{name} 的窗口在 {time} 中止，当时还有未保存的更改。"
Recover: 恢复
Discard: 丢弃
There is no unsaved work to recover.: 没有可恢复的未保存工作。
"Autosave is not working: {cause}": 自动保存失败：{cause}
Relink missing assets: 重新链接缺失的资源
Relink missing assets…: 重新链接缺失的资源…
"Still missing: {names}": 仍然缺失：{names}
Every asset was found.: 已找到全部资源。
