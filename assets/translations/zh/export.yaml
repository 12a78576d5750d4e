# Export settings
Export presets: 导出预设
Saved ways to export the effect.: 保存下来的导出方式。
Name: 名称
Added to the names of its files.: 附加在其文件名之后。
Overrides: 覆盖项
Each is PATH=VALUE, such as canvas.width=512.: 每项写作 路径=值，例如 canvas.width=512。
What this preset, and its output folder, is called.: 此预设及其输出文件夹的名称。
Format: 格式
What is written.: 要写出的内容。
Png: PNG 序列
Sheet: 精灵表
Gif: GIF
Apng: APNG
Webp: WebP
Webm: WebM
Mov: MOV
Mp4: MP4
Spine: Spine
Frame rate: 帧率
Frames each second. Unset, the timeline's.: 每秒帧数。未设置时使用时间轴的帧率。
First frame: 起始帧
The first frame written, from 0.: 写出的第一帧，从 0 计起。
End frame: 结束帧
The first frame left out. Unset, the timeline's end.: 从这一帧起不再写出。未设置时到时间轴结尾。
Scale: 缩放
Output pixels for each canvas pixel.: 每个画布像素对应的输出像素数。
Alpha: 透明通道
Premultiplied keeps glow exact over any backdrop, if the game is told so.: 游戏按预乘方式使用时，预乘可让辉光在任何背景上都准确。
Straight: 直接
Premultiplied: 预乘
Background: 背景
Behind everything. Unset, the canvas's.: 位于所有内容之后。未设置时使用画布的背景。
Crop: 裁剪
Keep the whole canvas, only what the effect touches, or a region.: 保留整个画布、特效覆盖的部分或指定区域。
Canvas: 画布
Content: 内容
Region: 区域
Region corner: 区域左上角
"From the canvas's top left: right and down.": 从画布左上角起，向右和向下。
Region size: 区域大小
Its width and height on the canvas.: 它在画布上的宽和高。
Supersampling: 超采样
Draws this many times larger, then averages.: 先按此倍数放大绘制，再取平均。
Motion blur: 运动模糊
Instants averaged into each frame. 1 is off.: 每帧平均的时刻数。1 为关闭。
Shutter: 快门
The share of a frame that motion blur covers.: 运动模糊覆盖一帧的比例。
Only: 仅限节点
The nodes drawn, with their children. Unset, all.: 要绘制的节点及其子节点。未设置时绘制全部。
Intro and outro: 入场与退场
"Export a loop as three clips: intro, loop and outro.": 把循环导出为三个片段：入场、循环和退场。
Quality: 质量
Higher is truer and larger. At 100 WebP is lossless.: 越高越逼真，文件也越大。100 时 WebP 为无损。
Engine: 引擎
Whose description is written. Phaser reads Pixi's.: 写出哪种引擎的描述文件。Phaser 可读取 Pixi 的格式。
Pixi: PixiJS
Libgdx: libGDX
Godot: Godot
Layout: 布局
Trim and pack the frames, or set them in equal cells.: 裁去空白后紧密排列，或放入等大的格子。
Packed: 紧密排列
Grid: 网格
Columns: 列数
Cells across a grid. Unset, it is about square.: 网格每行的格数。未设置时接近正方形。
Padding: 间距
Empty texels between frames.: 帧与帧之间的空白像素。
Extrusion: 边缘扩展
Repeats each frame's edge outwards.: 把每帧的边缘像素向外重复。
Page size: 页面大小
The longest side of a page.: 页面的最大边长。
Power of two: 2 的幂
Round each page's sides up to one.: 把每页的边长向上取为 2 的幂。
Page budget: 页数上限
Lower the scale until it fits this many pages.: 降低缩放，直到能放入这么多页。
Merge duplicates: 合并重复帧
Store equal frames of a packed sheet once.: 紧密排列时，相同的帧只存一份。
Motion vectors: 运动矢量
Also write each pixel's motion, in matching pages.: 同时把每个像素的运动写入布局相同的页面。
Spine version: Spine 版本
The runtime that will play it.: 用来播放它的运行时。
Position error: 位置误差
How far a corner may stray between keys.: 关键帧之间角点允许偏离的距离。
Colour error: 颜色误差
How far a channel may stray between keys, out of 255.: 关键帧之间每个通道允许的偏差，满值为 255。
Bone budget: 骨骼上限
Refuse a skeleton with more bones than this.: 骨骼数超过此值时拒绝导出。
Verify: 校验
Read the files back, and report how far they are from the effect.: 读回文件，并报告它们与特效的差异。
Variants: 变体
Further copies with some fields changed.: 改动部分字段后的其他副本。

# The export dialog and its result
Export: 导出
Export…: 导出…
Export all presets: 导出全部预设
Exporting: 正在导出
Exported: 导出结果
Export cancelled.: 已取消导出。
Could not export: 无法导出
Exported to {name}: 已导出到 {name}
Preset: 预设
Load: 载入
Defaults: 默认设置
Save as a preset: 存为预设
Delete preset: 删除预设
Output: 输出位置
Folder: 文件夹
Browse…: 浏览…
Bones: 骨骼
Pages: 页面
Picture: 画面
Estimating the size…: 正在估算大小…
"{frames} frames of {width} × {height}: about {size} on disk, and {memory} of texture memory": "{frames} 帧，{width} × {height}：约占磁盘 {size}，纹理内存 {memory}"
Dark: 深色
Grey: 灰色
White: 白色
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
