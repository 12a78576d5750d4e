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
Movable: 可移动
In a Spine skeleton it is a bone, named by its id, that the game may move.: 在 Spine 骨架中，它是一根以其 ID 命名的骨骼，游戏可以移动它。
Binary: 二进制
Write a .skel, which is smaller and loads faster, in place of JSON.: 写出体积更小、加载更快的 .skel，而不是 JSON。
File budget: 文件大小上限
Refuse an export whose files have more bytes than this.: 文件总字节数超过此值时拒绝导出。
Texture budget: 纹理内存上限
Refuse an export that takes more texture memory than this.: 纹理内存超过此值时拒绝导出。
Vertex budget: 顶点上限
Refuse a skeleton that draws more vertices than this in any frame.: 任一帧的顶点数超过此值时拒绝导出骨架。
Draw call budget: 绘制调用上限
Refuse a skeleton that needs more draw calls than this in any frame.: 任一帧的绘制调用数超过此值时拒绝导出骨架。
Overdraw budget: 过度绘制上限
Refuse an export that fills the canvas more times than this in any frame.: 任一帧填充画布的次数超过此值时拒绝导出。
Trail error: 拖尾误差
How far a trail may stray behind its head. More takes fewer bones. Unset, the position error.: 拖尾头部之后允许的偏差。越大所需骨骼越少。未设置时等于位置误差。
What will play it. It picks a sheet's description, and sets the options that it needs.: 用于播放的引擎。它决定图集的描述格式，并设置该引擎所需的选项。
Shared atlas: 共用图集
Effects and variants that are exported together with this name share their pages.: 以此名称一同导出的特效和变体共用页面。
Packed alpha: 并排 Alpha
Where the alpha is shown, as grey, beside the premultiplied colour.: Alpha 以灰度形式放在预乘颜色的哪一侧。
Budgets: 预算
Costs: 开销
By node, heaviest first.: 按节点列出，开销最大的在前。
Overdraw: 过度绘制
Pictures on a pixel: 每像素的图片层数
In the game: 游戏中的位置
Drag to see the effect when the game moves this target. Double-click to put it back.: 拖动以预览游戏移动此目标后的效果。双击可复位。
Phaser: Phaser
Unity: Unity
Cocos: Cocos Creator
Cocos-4.2: Cocos Creator（Spine 4.2）
Spine-player: spine-player
"{size} bytes, {texture}, overdraw {times}": "{size} 字节，{texture}，过度绘制 {times}"
