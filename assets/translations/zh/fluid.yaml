The systems and fluids that it acts on. Unset, all of them.: 它作用于哪些系统和流体。未设置时作用于全部。
Fluid: 流体
Cells: 网格数
How many lie along the longer side. More give smaller eddies, and take longer.: 较长一边的网格数量。越多涡流越细，耗时也越长。
Detail: 细节
How many times finer than the cells the smoke is.: 烟雾比网格精细多少倍。
Edges: 边界
Let the fluid out, hold it in, or bring it round again.: 让流体流出、将其封闭，或从对边绕回。
Wrap: 环绕
Sources: 来源
The nodes that feed and push it.: 向它注入并推动它的节点。
Obstacles: 障碍物
Drawn nodes that block it where they are solid, as colliders do.: 这些可见节点的不透明部分会像碰撞体一样挡住它。
Buoyancy: 浮力
The upward pull at heat 1.: 热量为 1 时向上的加速度。
Weight: 重量
The downward pull at density 1.: 密度为 1 时向下的加速度。
Swirl: 涡旋
Keeps small eddies spinning. 0 is off.: 让小涡流持续旋转。0 为关闭。
Random pushes, wherever there is smoke or heat.: 在有烟雾或热量处施加随机推力。
Turbulence size: 湍流大小
The width of one random push.: 一股随机推力的宽度。
Turbulence rate: 湍流频率
How often the random pushes change.: 随机推力变化的频率。
Viscosity: 黏度
How thick it is. 0 is like air.: 它有多黏稠。0 如同空气。
How fast its motion dies away.: 运动衰减的快慢。
Fade: 消散
How fast its density dies away.: 密度衰减的快慢。
Cooling: 冷却
How fast its heat dies away.: 热量衰减的快慢。
How long it has run before time 0. A loop runs for at least 2 seconds.: 在时间 0 之前已运行多久。循环时至少运行 2 秒。
Smoke colour: 烟雾颜色
The colour at each density from 0 to 1.: 密度从 0 到 1 各处的颜色。
Flame colour: 火焰颜色
The colour at each heat from 0 to 1. Unset, heat is not seen.: 热量从 0 到 1 各处的颜色。未设置时热量不可见。
Flame glow: 火焰发光
At 1 the flame is added light, and at 0 it hides what is behind.: 为 1 时火焰是叠加的光，为 0 时会遮住后方。
Feather: 羽化
How far from an open edge it starts to fade out.: 距开放边界多远时开始淡出。
Drift in a fluid: 随流体漂移
A fluid carries the particles.: 由流体带动粒子。
Follow this fluid instead of the map, by at most the strength.: 跟随此流体而非贴图，位移不超过强度。
The node that feeds the fluid, with its children.: 向流体注入的节点，包括其子节点。
Hide the source: 隐藏来源
Use that node only as a source, and do not draw it.: 该节点仅用作来源，不绘制。
Density: 密度
The density that it keeps up where it is solid.: 在其不透明处维持的密度。
Heat: 热量
The heat that it keeps up where it is solid.: 在其不透明处维持的热量。
Push: 推动
The share of its own motion that it gives the fluid.: 它自身的运动传给流体的比例。
Jet: 喷射
A velocity that it blows at, along its own axes.: 沿其自身坐标轴喷出的速度。
Expansion: 膨胀
How fast the fluid in it swells. Negative sucks it in.: 其中的流体膨胀的快慢。负值为吸入。
Flicker: 闪烁
How much of it the turbulence's noise eats away.: 它被湍流噪声侵蚀的程度。
Ink: 墨水
Colour the smoke with the source's own colours.: 用来源自身的颜色为烟雾着色。
The fluid that carries them.: 带动粒子的流体。
Share: 比例
How much of its velocity they take on.: 粒子获得流体速度的比例。
Torch: 火把
Burning title: 燃烧的标题
Fga: FGA
format|Flow: 流动贴图
Also write which way each pixel of a fluid faces, in matching pages.: 同时在对应的图页中写出流体每个像素的朝向。
Whose velocity is written. Unset, the only fluid's.: 写出哪个流体的速度。未设置时为唯一的那个流体。
The mean of the frames, the first frame, or a file for each frame.: 各帧的平均值、第一帧，或每帧一个文件。
Average: 平均
Instant: 瞬时
Sequence: 序列
Convention: 约定
Whether a shader adds it to its UVs or subtracts it, and which way v points.: 着色器将其加到 UV 上还是从中减去，以及 v 的朝向。
Uv up: 加到 UV 上，v 向上
Uv down: 加到 UV 上，v 向下
Motion up: 从 UV 中减去，v 向上
Motion down: 从 UV 中减去，v 向下
Use as a source of: 用作流体来源
Fluid velocity: 流体速度
Explosion: 爆炸
Steam: 蒸汽
Draught: 气流
Solid by: 实心依据
Where it counts as solid. Brightness suits a black-and-white picture.: 哪些位置算作实心。亮度适合黑白图片。
