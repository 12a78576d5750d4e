Format version: 格式版本
The version of the file format.: 文件格式的版本。
Name: 名称
What the effect is called.: 特效的名称。
Seed: 随机种子
Another number gives other random draws.: 换一个数字，得到另一组随机结果。
Canvas: 画布
The picture that is exported.: 导出的画面。
Timeline: 时间轴
Length and rates.: 时长与速率。
Camera: 摄像机
What the canvas looks at.: 画布所看到的范围。
Nodes: 节点
The scene, from back to front.: 场景内容，由后到前。
Tracks: 轨道
Animated fields.: 带动画的属性。
Export presets: 导出预设
Saved ways to export the effect.: 已保存的导出方式。
Editor: 编辑器
What the stage shows. None of it changes an export.: 舞台显示的内容，均不影响导出。
Minimum: 最小值
One end of the range.: 范围的一端。
Maximum: 最大值
The other end of the range.: 范围的另一端。
Width: 宽度
The exported width.: 导出的宽度。
Height: 高度
The exported height.: 导出的高度。
Background: 背景
Exported behind everything.: 导出时位于最底层。
Duration: 时长
The length of the effect.: 特效的长度。
Frame rate: 帧率
Frames recorded each second.: 每秒录制的帧数。
Step rate: 步进频率
Simulation steps each second.: 每秒的模拟步数。
Loop: 循环
The scene has always been running, and repeats without a seam.: 场景如同一直在运行，并且无缝重复。
Markers: 标记
Named moments, exported as events.: 命名的时刻，导出为事件。
Position: 位置
The point at the canvas's centre.: 位于画布中心的点。
Zoom: 缩放倍率
2 shows everything twice as large.: 2 表示一切放大一倍。
Rotation: 旋转
Counter-clockwise.: 逆时针。
Particles: 粒子系统
Id: 标识
How tracks, other nodes and overrides name it. It also seeds its draws.: 轨道、其他节点和覆盖项用它来指代此节点，它也参与随机取值。
What the editor calls it. Empty shows the id.: 编辑器中显示的名称。留空则显示标识。
Enabled: 启用
Off, it and its children are left out, also from exports.: 关闭后，它和子节点都不显示，也不导出。
Transform: 变换
Where it is.: 它所在的位置。
Move along path: 沿路径移动
Carries the node along a path.: 让节点沿路径移动。
Mask: 遮罩
Shows it only where another node is solid.: 只在另一节点不透明的地方显示。
Children: 子节点
The nodes that it carries, drawn in front of it.: 它带动的节点，画在它前面。
Space: 空间
Leave live particles behind, or carry them with the emitter.: 已发射的粒子留在原处，或跟随发射器。
World: 世界
Local: 局部
Play speed: 播放速度
How fast this system's own time runs.: 此系统自身时间的快慢。
Emission: 发射
When particles are born.: 粒子何时出生。
Shape: 形状
Where particles are born.: 粒子在哪里出生。
Particle: 粒子
What a particle is born with.: 粒子出生时的属性。
Appearance: 外观
How particles look.: 粒子的样子。
Modifiers: 修改器
Forces and extra behaviour.: 力与附加行为。
Inherit: 继承
What is taken from the parent and the emitter.: 从父节点和发射器继承的内容。
Sub-emitters: 子发射器
Births in other systems, set off by events.: 由事件触发，在其他系统中生成粒子。
Scripts: 脚本
Variables, named curves and Molang scripts.: 变量、命名曲线和 Molang 脚本。
Group: 编组
Opacity: 不透明度
Fades its children as one picture.: 把子节点当作一幅画整体淡出。
Field: 力场
Strength: 强度
10 is about as strong as gravity. Negative repels.: 10 约等于重力。负值为排斥。
Radius: 半径
From the centre to the edge.: 从中心到边缘的距离。
Falloff: 衰减
How its strength changes with distance.: 强度如何随距离变化。
Constant: 恒定
Linear: 线性
Inverse: 反比
Vortex: 漩涡
Its strength around the centre, counter-clockwise.: 绕中心逆时针方向的强度。
Affects: 作用于
The systems that it acts on. Unset, all of them.: 它作用的系统。未设置则为全部。
Attractor: 吸引器
A particle arrives on entering this. 0 is a point.: 粒子进入此范围即到达。0 表示一个点。
Delay: 延迟
The wait before a particle is drawn in.: 粒子被吸引前等待的时间。
Delay from: 延迟起点
Count the delay from each birth, or from time 0.: 从每个粒子出生时算起，或从时间 0 算起。
Per particle: 每个粒子
Shared: 统一
Must arrive: 必须到达
Particles outlive their lifetime until they arrive.: 粒子在到达之前不会因寿命耗尽而消亡。
Approach: 接近方式
How particles get here.: 粒子如何来到这里。
Collider: 碰撞体
The surface that particles hit.: 粒子碰撞的表面。
Contain: 包含
Keep particles inside the shape, or above the line, instead of out of it.: 把粒子留在形状之内或直线之上，而不是挡在外面。
Response: 响应
What a hit does to a particle.: 碰撞对粒子的影响。
Bounce: 反弹
Stick: 粘附
Die: 消亡
The share of its speed into the surface that comes back.: 撞向表面的速度被弹回的比例。
Friction: 摩擦
The share of its speed along the surface that a hit takes.: 每次碰撞损失的切向速度比例。
Particle radius: 粒子半径
How far from the surface a particle's centre stops.: 粒子中心停在离表面多远处。
Wind: 风
The mean acceleration.: 平均加速度。
Direction: 方向
Where it blows, before the node's rotation.: 风吹的方向，不含节点的旋转。
Gusts: 阵风
How far the strength swings either way, as a share.: 强度上下波动的比例。
Gust period: 阵风周期
The typical time between gusts.: 两次阵风之间的典型间隔。
Influence: 影响程度
How much of it each particle feels.: 每个粒子受其影响的程度。
Vector field: 向量场
File: 文件
An FGA file, or a flow map image.: FGA 文件或流向图。
Size: 大小
Its width and height.: 它的宽和高。
Multiplies every vector.: 乘以每个向量。
Mode: 模式
Accelerate particles, or carry them along.: 给粒子加速，或带着粒子移动。
Force: 力
Velocity: 速度
Plane: 平面
The file's two axes that become right and up.: 文件中作为向右和向上的两个轴。
Xy: XY
Xz: XZ
Yz: YZ
Slice: 切片
Where the plane cuts the third axis.: 平面在第三个轴上的位置。
Path: 路径
Points: 路径点
The points that it passes through.: 它经过的点。
Closed: 闭合
Join the last point to the first.: 把最后一个点连到第一个点。
Wipe: 擦除
Form: 形式
Sweep along the node's x axis, or outwards from its origin.: 沿节点的 x 轴扫过，或从原点向外扩散。
Radial: 径向
Length: 长度
The width that it crosses, centred on the node.: 扫过的宽度，以节点为中心。
Start: 开始
When it sets off.: 出发的时间。
The time to cross.: 扫过所需的时间。
Roughness: 粗糙度
How far the front is ragged, either way.: 前沿前后参差的距离。
Grain: 颗粒
The width of its rags.: 参差起伏的宽度。
Image: 图像
Its width and height. Unset, the picture's own.: 它的宽和高。未设置则用图片自身的大小。
Pivot: 轴心
'Its origin, from its centre, in shares of its size: right and up.': 原点相对中心的位置，以自身大小为单位：向右和向上。
Colour: 颜色
Multiplies the image.: 与图像相乘。
0 is invisible and 1 is solid.: 0 为不可见，1 为完全不透明。
Brightness: 亮度
Multiplies the colour, also past white.: 与颜色相乘，可以超过白色。
Blend: 混合
How it mixes with what is behind it.: 它与后方内容的混合方式。
Normal: 正常
Add: 添加
Multiply: 正片叠底
Screen: 滤色
Snap to pixels: 对齐像素
Sits on whole canvas pixels, with hard edges. For pixel art, with the nearest filter.: 对齐到画布的整像素，边缘不做平滑。配合最近邻过滤，用于像素画。
Filter: 过滤
Smooth the image, or keep hard pixels for pixel art.: 平滑图像，或为像素画保留硬边。
Smooth: 平滑
Nearest: 最近邻
Tiles: 平铺
How many times it repeats, across and down.: 横向和纵向重复的次数。
Scroll: 滚动
'Tiles slid each second: right and up.': 每秒滑过的平铺块数：向右和向上。
Tile offset: 平铺偏移
'Slides the picture by tiles: right and up.': 按平铺块滑动图片：向右和向上。
Wave: 波浪
Ripples it like cloth.: 让它像布一样起伏。
Flow: 流动
Moves the picture's pixels along a map.: 让图片的像素沿流向图移动。
Dissolve: 溶解
Erases it bit by bit.: 一点一点地擦除它。
Shading: 着色
Lets the scene's lights fall on it.: 让场景的灯光照到它。
Refraction: 折射
Bends what is behind it.: 扭曲它后方的内容。
The picture that it shows.: 它显示的图片。
Text: 文本
The letters that it shows.: 它显示的文字。
Font: 字体
A font file. Unset, the built-in font.: 字体文件。未设置则用内置字体。
Font size: 字号
The height of an em.: 一个全角字的高度。
Align: 对齐
How several lines line up.: 多行文字的对齐方式。
Left: 左
Center: 居中
Right: 右
Outline: 描边
The width of a line around the letters.: 文字描边的宽度。
Outline colour: 描边颜色
The colour of the line around the letters.: 文字描边的颜色。
Flipbook: 序列帧
Images: 图像列表
A sheet of frames, or one image for each.: 一张帧图集，或每帧一张图像。
Where the frames are, and how they play.: 各帧的位置及播放方式。
When it begins to play. It is hidden until then.: 开始播放的时间，此前隐藏。
Clip: 片段
The project that it plays.: 它播放的项目。
Speed: 速度
How fast the clip plays.: 片段播放的快慢。
Start again after the last frame, instead of holding it.: 播完最后一帧后从头开始，而不是停住。
Light: 灯光
Kind: 种类
From this place, from one side, or from all around.: 来自此处、来自一侧，或来自四周。
Point: 点
Directional: 平行光
Ambient: 环境光
The colour of the light.: 灯光的颜色。
Intensity: 光强
At 1, a surface that faces it has its own colour.: 为 1 时，正对它的表面呈现本色。
Where it has faded to nothing.: 光衰减到零的距离。
How far in front of the scene it is. Negative is behind.: 它在场景前方多远。负值在后方。
Where it shines, before the node's rotation.: 照射的方向，不含节点的旋转。
Elevation: 仰角
90 is from the viewer, 0 from the side, and negative from behind.: 90 来自观察者，0 来自侧面，负值来自背后。
Bloom: 泛光
Threshold: 阈值
Only brightness above this glows. Added light can pass 1.: 只有高于此亮度才会发光。叠加的光可以超过 1。
How far the glow spreads on the canvas.: 光晕在画布上扩散的距离。
Multiplies the glow.: 与光晕相乘。
Tints the glow.: 给光晕染色。
Target: 目标
The field's path, such as wallet.transform.position.: 属性的路径，例如 wallet.transform.position。
Keys: 关键帧
Its values, in time order.: 它的各个值，按时间排序。
What this preset, and its output folder, is called.: 此预设及其输出文件夹的名称。
Format: 格式
What is written.: 写出的内容。
Png: PNG 序列
Sheet: 精灵图集
Gif: GIF
Apng: APNG
Webp: WebP
Webm: WebM
Mov: MOV
Mp4: MP4
Spine: Spine
Frames each second. Unset, the timeline's.: 每秒帧数。未设置则用时间轴的帧率。
First frame: 起始帧
The first frame written, from 0.: 写出的第一帧，从 0 算起。
End frame: 结束帧
The first frame left out. Unset, the timeline's end.: 不写出的第一帧。未设置则到时间轴末尾。
Scale: 缩放
Output pixels for each canvas pixel.: 每个画布像素对应的输出像素数。
Alpha: 透明通道
Premultiplied keeps glow exact over any backdrop, if the game is told so.: 只要游戏按预乘处理，预乘能让光效在任何背景上都准确。
Straight: 直线
Premultiplied: 预乘
Behind everything. Unset, the canvas's.: 位于最底层。未设置则用画布的背景。
Crop: 裁剪
Keep the whole canvas, only what the effect touches, or a region.: 保留整个画布、仅特效触及的部分，或一个区域。
Content: 内容
Region: 区域
Region corner: 区域起点
'From the canvas''s top left: right and down.': 从画布左上角算起：向右和向下。
Region size: 区域大小
Its width and height on the canvas.: 它在画布上的宽和高。
Supersampling: 超采样
Draws this many times larger, then averages.: 按此倍数放大绘制，再取平均。
Motion blur: 运动模糊
Instants averaged into each frame. 1 is off.: 每帧平均的瞬间数。1 为关闭。
Shutter: 快门
The share of a frame that motion blur covers.: 运动模糊覆盖一帧的比例。
Only: 仅限
The nodes drawn, with their children. Unset, all.: 要绘制的节点及其子节点。未设置则为全部。
Intro and outro: 入场与退场
'Export a loop as three clips: intro, loop and outro.': 把循环导出为三段：入场、循环和退场。
Quality: 质量
Higher is truer and larger. At 100 WebP is lossless.: 越高越逼真，文件也越大。为 100 时 WebP 无损。
Engine: 引擎
Pixi: PixiJS
Libgdx: libGDX
Godot: Godot
Layout: 布局
Trim and pack the frames, or set them in equal cells.: 裁边后紧密排列，或放入等大的格子。
Packed: 紧密
Grid: 网格
Columns: 列数
Cells across a grid. Unset, it is about square.: 网格横向的格数。未设置则接近正方形。
Padding: 间距
Empty texels between frames.: 帧与帧之间的空白纹素。
Extrusion: 扩边
Repeats each frame's edge outwards.: 向外重复每帧的边缘。
Page size: 页面大小
The longest side of a page.: 页面最长的一边。
Power of two: 二的幂
Round each page's sides up to one.: 把页面的边长向上取到二的幂。
Page budget: 页数上限
Lower the scale until it fits this many pages.: 降低缩放，直到能放进这么多页。
Merge duplicates: 合并重复帧
Store equal frames of a packed sheet once.: 紧密图集中相同的帧只存一次。
Motion vectors: 运动向量
Also write each pixel's motion, in matching pages.: 同时把每个像素的运动写入对应的页面。
Spine version: Spine 版本
The runtime that will play it.: 用来播放它的运行库。
Position error: 位置误差
How far a corner may stray between keys.: 关键帧之间角点允许偏离的距离。
Colour error: 颜色误差
How far a channel may stray between keys, out of 255.: 关键帧之间通道允许的偏差，满值为 255。
Bone budget: 骨骼上限
Refuse a skeleton with more bones than this.: 骨骼数超过此值则拒绝导出。
Verify: 校验
Read the files back, and report how far they are from the effect.: 读回文件，并报告与特效的差异。
Variants: 变体
Further copies with some fields changed.: 修改部分属性后的其他副本。
Reference image: 参考图
A picture to line the effect up with. It is never exported.: 用来对位的图片，永不导出。
Hidden: 已隐藏
Nodes left off the stage, but not out of exports.: 不在舞台上显示但仍会导出的节点。
Locked: 已锁定
Nodes that the pointer cannot pick on the stage.: 在舞台上无法点选的节点。
Without gizmo: 无控制柄
Nodes whose gizmo is not drawn.: 不绘制控制柄的节点。
Time: 时间
When it happens.: 发生的时间。
The event's name in the game.: 事件在游戏中的名称。
'From its parent''s origin: right and up.': 从父节点原点算起：向右和向上。
1 is its own size. Negative mirrors it.: 1 为原始大小。负值为镜像。
The path to follow.: 要跟随的路径。
The time for one trip.: 走完一趟的时间。
Repeat: 重复
Make the trip again and again.: 一趟接一趟地走。
Progress: 进度
How far along it is through a trip. A straight line is constant speed.: 一趟之中走到了哪里。直线表示匀速。
Offset: 偏移
Added to the progress.: 加到进度上。
Turn with path: 随路径转向
Point the node's x axis along the path.: 让节点的 x 轴指向路径方向。
Node: 节点
The node whose alpha, with its children's, is the mask.: 以该节点及其子节点的透明度作为遮罩。
Invert: 反转
Show it only where that node is empty.: 只在该节点为空的地方显示。
Hide the mask: 隐藏遮罩
Use that node only as a mask, and do not draw it.: 该节点只用作遮罩，不绘制。
Rate: 发射速率
Particles born each second.: 每秒出生的粒子数。
When emission begins.: 开始发射的时间。
How long it emits. Unset, it never stops.: 发射持续多久。未设置则永不停止。
Emit for the duration, sleep, and start again.: 发射一段时长，休眠，然后重新开始。
Sleep: 休眠
The pause between cycles.: 两轮之间的停顿。
Per distance: 按距离发射
Particles born for each pixel that the emitter moves.: 发射器每移动一像素出生的粒子数。
Prewarm: 预热
Start as if it had already run this long.: 开始时如同已经运行了这么久。
Max particles: 粒子上限
Births are skipped while this many are alive.: 存活数达到此值时跳过出生。
Bursts: 爆发
Groups of particles born at one instant.: 在同一瞬间出生的一批批粒子。
Moves the shape from the emitter's origin.: 让形状偏离发射器的原点。
Position jitter: 位置抖动
Moves each birth at random, up to this far either way.: 随机移动每个出生点，两个方向最多这么远。
Aim: 朝向
Head in the particle's set direction, or away from or into the shape.: 沿粒子设定的方向，或背离、朝向形状。
Outward: 向外
Inward: 向内
Spacing: 分布
Place births at random, or evenly.: 随机或均匀地安排出生点。
Random: 随机
Even: 均匀
Slots: 位置数
The even places that a stream steps through. A burst uses its own count.: 持续发射依次使用的均匀位置数。爆发使用自己的数量。
Circle: 圆形
Edge only: 仅边缘
Births lie on the outline, not all over the area.: 只在轮廓上出生，而不是整个区域。
Rect: 矩形
Corner radius: 圆角半径
Rounds the corners.: 把角变圆。
Line: 直线
From end to end.: 从一端到另一端。
Ring: 圆环
Thickness: 厚度
The band's width, centred on the radius.: 环带的宽度，以半径为中线。
Arc: 弧
How much of the ring is used.: 使用圆环的多大部分。
Start angle: 起始角
Where the arc begins.: 弧开始的位置。
Cone: 锥形
Angle: 角度
The whole opening.: 整个张角。
Sphere: 球体
The path that births lie on.: 出生点所在的路径。
Bounds: 节点边界
The node whose box births lie in.: 出生点位于该节点的包围框内。
Its alpha says where births lie.: 它的透明度决定出生点的位置。
Its width and height. Unset, the image's own.: 它的宽和高。未设置则用图像自身的大小。
The least alpha that counts as solid.: 算作不透明的最低透明度值。
Take colour: 取色
Tint each particle with the pixel that it is born on.: 用出生处的像素给粒子染色。
A burst's particles each wait until this wipe reaches them.: 爆发的每个粒子都等到擦除经过它时才出生。
The letters that births lie on.: 出生点所在的文字。
The colour of the letters.: 文字的颜色。
Lifetime: 寿命
How long it lives. Life curves span this.: 它存活多久。生命曲线覆盖这段时间。
Endless: 永生
Never die of age. Life curves hold their last value.: 不会因年龄消亡。生命曲线保持最后的值。
Its speed at birth.: 出生时的速度。
'Where it heads: 0 is right and 90 is up.': 前进的方向：0 向右，90 向上。
Spread: 扩散角
The whole fan of directions.: 方向的整个扇形范围。
Its width.: 它的宽度。
Its height. Unset, it keeps the image's shape.: 它的高度。未设置则保持图像的比例。
The point that it turns about, from its centre, in sizes.: 旋转所绕的点，从中心算起，以自身大小为单位。
Its angle at birth.: 出生时的角度。
Spin: 自转
How fast it turns.: 旋转的快慢。
Spin either way: 双向自转
Half of the particles spin backwards.: 一半的粒子反向自转。
Spin gain: 自转加速
How fast its spin grows.: 自转加快的速度。
Spin damping: 自转阻尼
How fast its spin dies away.: 自转减弱的速度。
Damping: 阻尼
How fast its speed dies away.: 速度减弱的快慢。
Speed over life: 速度随寿命
Multiplies how fast it moves.: 与移动速度相乘。
Spin over life: 自转随寿命
Multiplies how fast it turns.: 与旋转速度相乘。
Each particle draws one of these.: 每个粒子从中抽取一张。
Image weights: 图像权重
How often each image is drawn, in order. A missing weight is 1.: 各图像被抽中的频率，按顺序排列。缺省的权重为 1。
Size over life: 大小随寿命
Multiplies width and height.: 与宽度和高度相乘。
Opacity over life: 不透明度随寿命
Multiplies the opacity.: 与不透明度相乘。
Colour over life: 颜色随寿命
Multiplies the colour.: 与颜色相乘。
Width over life: 宽度随寿命
Multiplies the width alone.: 只与宽度相乘。
Height over life: 高度随寿命
Multiplies the height alone.: 只与高度相乘。
Facing: 面向
What the image's right side points along, before its own rotation.: 图像右侧所指的方向，不含自身的旋转。
Fixed: 固定
Emitter: 发射器
Facing direction: 面向角度
Where the image's right side points.: 图像右侧指向哪里。
Minimum speed: 最低速度
Below this speed it keeps its last heading.: 低于此速度时保持之前的朝向。
Use the image's alpha as it is, as solid or nothing, or not at all.: 按原样使用图像的透明度、只分有无，或完全不用。
Blended: 半透明
Cutout: 镂空
Opaque: 不透明
Random colour: 随机颜色
Tints each particle with a drawn colour.: 用抽到的颜色给每个粒子染色。
Plays frames over each particle's life.: 在每个粒子的一生中播放序列帧。
Another project as each particle's picture.: 用另一个项目作为每个粒子的画面。
Switches all of this system's modifiers at once.: 一次开关此系统的全部修改器。
Gravity: 重力
A steady pull.: 恒定的拉力。
A steady push.: 恒定的推力。
Noise: 噪声
A smooth wander of each particle.: 让每个粒子平滑地游移。
Turbulence: 湍流
Swirling currents.: 打着旋的气流。
Rise: 上升
An upward drift.: 向上的漂移。
Acceleration: 加速度
A particle's own acceleration.: 粒子自身的加速度。
Speed limit: 限速
A top speed.: 最高速度。
Follow path: 跟随路径
Carries particles along a path.: 让粒子沿路径移动。
Expiry: 消亡条件
Death on fading out or shrinking.: 淡出或缩小后消亡。
Box: 边界框
Kills or hides particles outside a box.: 消灭或隐藏框外的粒子。
Stretch: 拉伸
Lengthens fast particles.: 拉长快速移动的粒子。
Coin flip: 硬币翻转
Turns particles over about an axis.: 让粒子绕一条轴翻转。
Leaf tumble: 落叶翻滚
Turns particles about random axes.: 让粒子绕随机的轴翻转。
Drive: 驱动
Sets position, velocity or rotation outright.: 直接设定位置、速度或旋转。
Tint: 染色
Sets each colour channel apart.: 分别设定每个颜色通道。
Shows one rectangle of the image.: 只显示图像的一个矩形。
Trail: 拖尾
A ribbon behind each particle.: 每个粒子身后的飘带。
Parent position: 父节点位置
The emitter moves with its parent.: 发射器随父节点移动。
Parent rotation: 父节点旋转
The emitter turns with its parent.: 发射器随父节点旋转。
Scale speed: 缩放速度
The emitter's scale multiplies the speed at birth.: 发射器的缩放与出生速度相乘。
Emitter velocity: 发射器速度
The share of the emitter's velocity that a particle is born with.: 粒子出生时获得发射器速度的比例。
When: 时机
The event that sets it off.: 触发它的事件。
Birth: 出生
Death: 消亡
Collision: 碰撞
Arrival: 到达
Age: 年龄
Emit: 发射系统
The system that gives birth.: 生成粒子的系统。
Count: 数量
Particles born for each event.: 每次事件出生的粒子数。
How old the particle is when it fires.: 触发时粒子的年龄。
Slower hits do not set it off.: 更慢的碰撞不会触发。
Chance: 概率
The share of events that set it off.: 会触发它的事件所占的比例。
Whole emission: 完整发射
Play that system's own stream and bursts at the event, and only there.: 在事件处播放该系统自己的持续发射和爆发，且只在那里播放。
Inherit colour: 继承颜色
Tint them with the parent particle's colour.: 用父粒子的颜色给它们染色。
Inherit velocity: 继承速度
The share of the parent particle's velocity that they get.: 它们获得父粒子速度的比例。
Variables: 变量
Numbers that expressions can read.: 表达式可以读取的数值。
Curves: 曲线
Curves that expressions read as variables.: 表达式作为变量读取的曲线。
On creation: 创建时
Runs once, for the emitter.: 为发射器运行一次。
Emitter step: 发射器每步
Runs each step, for the emitter.: 每一步为发射器运行。
On birth: 出生时
Runs once for each particle, before its other numbers.: 在计算其他数值之前，为每个粒子运行一次。
Particle step: 粒子每步
Runs each step, for each particle.: 每一步为每个粒子运行。
On draw: 绘制时
Runs before each particle is drawn. What it writes is then forgotten.: 在绘制每个粒子之前运行。写入的内容随后丢弃。
Emit while: 发射条件
The emitter gives birth only while this is true.: 只有此式为真时才发射。
Stop when: 停止条件
The emitter stops for good once this is true.: 此式一旦为真，发射器就永久停止。
Die when: 死亡条件
A particle dies once this is true.: 此式一旦为真，粒子就消亡。
Collide while: 碰撞条件
A particle hits colliders only while this is true.: 只有此式为真时粒子才会碰撞。
Timed: 定时
The time in flight.: 飞行的时间。
Fly in an arc, or in a straight line.: 沿弧线或直线飞行。
Curve: 曲线
Easing: 缓动
How its speed changes along the way.: 途中速度如何变化。
How far the curve bows out, as a share of the distance.: 曲线向外弯出的程度，以距离为单位。
Side: 弯向
Which way the curve bows, seen along the flight.: 顺着飞行方向看，曲线弯向哪一侧。
Keep velocity: 保持速度
Set off with the velocity it had, without a kink.: 以原有速度出发，不产生折角。
Schedule: 时间表
Sets when the first and the last particle arrive.: 设定第一个和最后一个粒子到达的时间。
Pull: 牵引
How fast it is drawn in. Negative pushes away.: 被吸入的速度。负值为推开。
Multiplies the pull.: 与牵引相乘。
Orbit: 环绕
How fast it circles the target, counter-clockwise.: 绕目标逆时针转动的快慢。
This node's origin, a line along its x axis, or the particle's own emitter.: 此节点的原点、沿其 x 轴的线段，或粒子自己的发射器。
Segment: 线段
From the path's origin.: 从路径的原点算起。
Handle in: 入控制柄
Bends the span before, from this point.: 从此点弯曲前一段。
Handle out: 出控制柄
Bends the span after, from this point.: 从此点弯曲后一段。
Amplitude: 振幅
How far the free edge swings either way.: 自由边向两侧摆动的距离。
Wavelength: 波长
From one crest to the next.: 从一个波峰到下一个波峰。
Period: 周期
The time for one cycle.: 一个循环的时间。
Pinned edge: 固定边
The edge that never moves.: 始终不动的那条边。
Top: 上
Bottom: 下
None: 无
Turns its path from straight away from the pinned edge.: 让传播方向偏离垂直于固定边的方向。
Cells across the mesh.: 网格横向的格数。
Rows: 行数
Cells down the mesh.: 网格纵向的格数。
Noise that travels with it, as a share of the amplitude.: 随波传播的噪声，以振幅为单位。
Noise image: 噪声图
A grey image that tiles.: 可平铺的灰度图。
Fold shading: 褶皱明暗
How much darker the far side of a fold is.: 褶皱背面变暗的程度。
Map: 贴图
Red 0 moves right and 255 left, green 0 up and 255 down, and 128 is still.: 红色 0 向右、255 向左，绿色 0 向上、255 向下，128 为静止。
How far it moves in a period, at full deflection.: 满偏时一个周期内移动的距离。
Flip X: 翻转 X
Reverse the map's red channel.: 反转贴图的红色通道。
Flip Y: 翻转 Y
Reverse the map's green channel.: 反转贴图的绿色通道。
Phase noise: 相位噪声
Puts places out of step, so that the picture does not pulse.: 让各处错开节奏，避免画面脉动。
Pattern: 图案
A grey image. Its dark places go first.: 灰度图。暗处先消失。
Softness: 柔和度
The width of the fade, as a share of the whole.: 渐隐的宽度占整体的比例。
Edge: 边缘
The width of the glowing edge, as a share of the whole.: 发光边缘的宽度占整体的比例。
Edge colour: 边缘颜色
The colour of the glowing edge.: 发光边缘的颜色。
Amount: 程度
0 is whole and 1 is gone.: 0 为完整，1 为完全消失。
Erase each place as this wipe reaches it, instead.: 改为在此擦除经过时擦掉各处。
Reveal: 显现
Bring the picture in, instead of erasing it.: 让图片出现，而不是擦除它。
Model: 模型
Matte, or with highlights by roughness and metal.: 哑光，或按粗糙度和金属度带高光。
Simple: 简单
Standard: 标准
Normal map: 法线贴图
Which way each pixel faces, with green up. Unset, it is flat.: 每个像素的朝向，绿色向上。未设置则为平面。
Relief: 凹凸
Multiplies the normal map's slopes.: 与法线贴图的斜率相乘。
0 gives a sharp highlight, and 1 a broad one.: 0 为锐利的高光，1 为宽阔的高光。
Metallic: 金属度
Metal has only highlights, in its own colour.: 金属只有高光，且为自身的颜色。
Transmittance: 透光度
How much light from behind comes through.: 背后的光透过多少。
Own glow: 自发光
How bright it is with no light on it.: 没有光照时的亮度。
Which way the view is bent. Its channels are read as a flow map's.: 视线扭曲的方向。通道的读法与流向图相同。
How far it moves things, at full deflection.: 满偏时移动的距离。
Frames each second. Unset, they are stretched over the life.: 每秒帧数。未设置则拉伸到整个寿命。
Random start: 随机起始
Each particle begins on a random frame.: 每个粒子从随机的一帧开始。
Fade each frame into the next.: 让每帧渐变到下一帧。
A matching sheet of motion, along which each frame is warped into the next.: 对应的运动图集，每帧沿它变形到下一帧。
Motion scale: 运动幅度
How far a full vector moves in one frame, in the sheet's pixels.: 满值向量在一帧内移动的距离，以图集像素计。
Frames across the image.: 图像横向的帧数。
Frames down the image.: 图像纵向的帧数。
Frames: 帧数
How many cells are used. Unset, all that remain.: 使用的格数。未设置则为剩余的全部。
The first cell used, from 0.: 使用的第一格，从 0 算起。
Step: 步进
Origin: 起点
The first frame's corner, from the top left.: 第一帧的角点，从左上角算起。
The width and height of a frame.: 一帧的宽和高。
'From one frame to the next: right and down.': 从一帧到下一帧：向右和向下。
How many frames there are.: 共有多少帧。
Value: 数值
The field's value at this key.: 属性在此关键帧的值。
The shape of the span after this key.: 此关键帧之后那一段的形状。
Added to the names of its files.: 附加到它的文件名上。
Overrides: 覆盖项
Each is PATH=VALUE, such as canvas.width=512.: 每项为 PATH=VALUE，例如 canvas.width=512。
Shown on the stage, and never exported.: 显示在舞台上，永不导出。
Its centre, from the canvas's centre.: 它的中心，从画布中心算起。
1 is its own size.: 1 为原始大小。
In front: 置于前方
Show it over the effect, instead of under it.: 显示在特效之上，而不是之下。
Where the key sits, from 0 to 1.: 关键帧的位置，从 0 到 1。
The curve's value at this key.: 曲线在此关键帧的值。
When it fires, counted from the emission's start.: 触发的时间，从发射开始算起。
Particles in each shot.: 每次爆发的粒子数。
Shots: 次数
How many times it fires.: 触发多少次。
Interval: 间隔
The time between shots.: 两次爆发之间的时间。
Jitter: 抖动
Each shot is late by a random time up to this.: 每次爆发随机推迟，最多这么久。
Picks this burst's random draws. Unset, its place in the list does.: 决定此爆发的随机结果。未设置则由它在列表中的位置决定。
The gradient's colour at this stop.: 渐变在此色标处的颜色。
Palette: 调色板
Change rate: 变色速率
New colours drawn each second in flight. At 0 it keeps its first.: 飞行中每秒重新抽取颜色的次数。为 0 则保持最初的颜色。
Fade from one drawn colour to the next.: 从一种抽到的颜色渐变到下一种。
Colours: 颜色列表
The colours to draw from.: 可供抽取的颜色。
Gradient: 渐变
Timing: 计时
Play it from each birth, or in step across the system.: 从每个粒子出生时播放，或整个系统同步播放。
In step: 同步
Amount over life: 程度随寿命
Switches it off without losing its values.: 关闭它但保留各项数值。
The acceleration. Negative reverses it.: 加速度。负值为反向。
'Where it pushes: 0 is right and -90 is down.': 推动的方向：0 向右，-90 向下。
Over life: 随寿命
Multiplies it through a particle's life.: 在粒子的一生中与它相乘。
The share of the range that is used.: 使用范围的比例。
Range: 范围
The furthest that it wanders.: 游移的最远距离。
Changes of course each second.: 每秒改变方向的次数。
Multiplies how fast it wanders.: 与游移的速度相乘。
The typical speed of the currents.: 气流的典型速度。
The width of a swirl.: 一个漩涡的宽度。
How often the currents change.: 气流变化的频率。
How fast it rises. Negative sinks.: 上升的速度。负值为下沉。
X: X
Acceleration to the right.: 向右的加速度。
Y: Y
Acceleration upwards.: 向上的加速度。
Forward: 向前
Acceleration along the direction it was born with.: 沿出生方向的加速度。
Acceleration away from the emitter.: 背离发射器的加速度。
Tangential: 切向
Acceleration counter-clockwise about the emitter.: 绕发射器逆时针方向的加速度。
The fastest that it may move.: 允许的最快速度。
A constant speed along it. Unset, the progress curve is used.: 沿路径的恒定速度。未设置则使用进度曲线。
How far along it is through its life, from 0 to 1.: 一生之中走到了哪里，从 0 到 1。
Where on the path it begins, from 0 to 1.: 在路径上的起点，从 0 到 1。
When faded: 淡出后
Die on fading out, after having been visible.: 曾经可见的粒子在淡出后消亡。
Below size: 小于尺寸
Die on shrinking under this width, after having been larger.: 曾经更大的粒子缩小到此宽度以下时消亡。
Outlive: 延长寿命
Go on past the lifetime, with falling curves continued, until invisible.: 寿命结束后继续存活，下降的曲线继续下降，直到不可见。
Moves the box from the emitter's origin.: 让边界框偏离发射器的原点。
Outside: 框外
What happens to a particle outside the box.: 框外的粒子会怎样。
Hide: 隐藏
Speed times this is added to the width.: 速度乘以此值后加到宽度上。
How fast it turns over.: 翻转的快慢。
Axis: 轴
'The line that it turns about: 90 is upright.': 翻转所绕的直线：90 为竖直。
Phase: 相位
How far it is turned over at birth.: 出生时已翻转的角度。
How much darker it is when seen edge-on.: 侧对观察者时变暗的程度。
Its place to the right of the emitter.: 在发射器右侧的位置。
Its place above the emitter.: 在发射器上方的位置。
Velocity X: 速度 X
Its speed to the right.: 向右的速度。
Velocity Y: 速度 Y
Its speed upwards.: 向上的速度。
Its angle.: 它的角度。
Red: 红
Multiplies the red channel.: 与红色通道相乘。
Green: 绿
Multiplies the green channel.: 与绿色通道相乘。
Blue: 蓝
Multiplies the blue channel.: 与蓝色通道相乘。
Gradient at: 渐变位置
Where colour over life is read. Unset, at the particle's age.: 在何处读取“颜色随寿命”。未设置则按粒子的年龄。
Where the rectangle starts across the image.: 矩形在图像中的横向起点。
Where the rectangle starts down the image.: 矩形在图像中的纵向起点。
Its share of the image's width. Negative mirrors it.: 占图像宽度的比例。负值为镜像。
Its share of the image's height. Negative mirrors it.: 占图像高度的比例。负值为镜像。
How far back it reaches.: 向后延伸多久。
Segments: 分段数
More make it smoother.: 越多越平滑。
Stretched along it, with its right side at the head.: 沿拖尾拉伸，右侧位于头部。
How it mixes with what is behind it. Unset, as its particle.: 它与后方内容的混合方式。未设置则与粒子相同。
A share of the particle's size, or pixels if it takes none from it.: 粒子大小的比例；若不取自粒子则为像素。
Width along: 沿线宽度
Multiplies the width from head to tail.: 从头到尾与宽度相乘。
Colour along: 沿线颜色
Multiplies the colour from head to tail.: 从头到尾与颜色相乘。
Opacity along: 沿线不透明度
Multiplies the opacity from head to tail.: 从头到尾与不透明度相乘。
Width from: 宽度来源
The particle's size back then, now, or neither.: 粒子当时的大小、现在的大小，或都不用。
History: 历史
Present: 当前
Colour from: 颜色来源
The particle's colour back then, now, or neither.: 粒子当时的颜色、现在的颜色，或都不用。
Opacity from: 不透明度来源
The particle's opacity back then, now, or neither.: 粒子当时的不透明度、现在的不透明度，或都不用。
Linger: 残留
When the particle dies, its trail runs out instead of vanishing.: 粒子消亡后，拖尾逐渐收尽而不是立即消失。
Expressions read it as v.NAME.: 表达式通过 v.NAME 读取它。
What it holds until a script changes it.: 被脚本修改之前的值。
Input: 输入
Where the curve is read, from 0 to the range.: 读取曲线的位置，从 0 到范围。
The input at the curve's right end.: 曲线右端对应的输入。
The variable's value.: 变量的值。
First arrival: 首个到达
When the first particle arrives.: 第一个粒子到达的时间。
Last arrival: 最后到达
When the last particle arrives.: 最后一个粒子到达的时间。
blend|Add: 相加
alpha|Straight: 直通
