0 gives a sharp highlight, and 1 a broad one.: 0 为锐利的高光，1 为宽柔的高光。
0 is whole and 1 is gone.: 0 为完整，1 为完全消失。
90 is from the viewer, 0 from the side, and negative from behind.: 90 为正面照射，0 为侧面，负值为背面。
A grey image that tiles.: 可平铺的灰度图。
A grey image. Its dark places go first.: 灰度图，暗处先消失。
A matching sheet of motion, along which each frame is warped into the next.: 与序列图对应的运动图，每帧沿它变形到下一帧。
A sheet of frames, or one image for each.: 一张序列图，或每帧一张图片。
Align: 对齐
Ambient: 环境光
Amount: 程度
Amount over life: 生命周期内程度
Amplitude: 振幅
Another project as each particle's picture.: 用另一个项目作为每个粒子的画面。
At 1, a surface that faces it has its own colour.: 为 1 时，正对光源的表面呈现本色。
Bends what is behind it.: 扭曲其后方的画面。
Bloom: 泛光
Bottom: 下
Bring the picture in, instead of erasing it.: 让画面逐渐显现，而不是消失。
Cells across the mesh.: 网格的横向格数。
Cells down the mesh.: 网格的纵向格数。
Center: 居中
Clip: 片段
Directional: 平行光
Dissolve: 溶解
Edge: 边缘
Edge colour: 边缘颜色
Elevation: 仰角
Erase each place as this wipe reaches it, instead.: 改为在此擦除扫到之处消失。
Erases it bit by bit.: 使其逐渐溶解消失。
Fade each frame into the next.: 每帧渐变到下一帧。
Fades its children as one picture.: 把子节点作为一个整体淡化。
Flip X: 翻转 X
Flip Y: 翻转 Y
Flow: 流动
Fold shading: 褶皱明暗
From one crest to the next.: 相邻两个波峰之间的距离。
From this place, from one side, or from all around.: 从此处、从某一方向或从四周照射。
Hide the mask: 隐藏遮罩
How bright it is with no light on it.: 没有光照时的亮度。
How far a full vector moves in one frame, in the sheet's pixels.: 满幅向量在一帧内移动的距离，以序列图的像素计。
How far in front of the scene it is. Negative is behind.: 在场景前方多远，负值为后方。
How far it moves in a period, at full deflection.: 满幅时一个周期内移动的距离。
How far it moves things, at full deflection.: 满幅时画面偏移的距离。
How far the free edge swings either way.: 自由端向两侧摆动的距离。
How far the glow spreads on the canvas.: 辉光在画布上扩散的距离。
How fast the clip plays.: 片段的播放速度。
How many times it repeats, across and down.: 横向和纵向重复的次数。
How much darker the far side of a fold is.: 褶皱背光面变暗的程度。
How much light from behind comes through.: 背面的光透过多少。
How several lines line up.: 多行文字的对齐方式。
In step: 同步
Intensity: 强度
Invert: 反转
'Its origin, from its centre, in shares of its size: right and up.': 原点相对中心的位置，按尺寸的比例计：向右和向上。
Its width and height. Unset, the picture's own.: 宽和高。未设置时使用画面自身的尺寸。
Kind: 种类
Lets the scene's lights fall on it.: 使其受场景灯光照射。
Light: 灯光
Map: 贴图
Mask: 遮罩
Matte, or with highlights by roughness and metal.: 哑光，或按粗糙度和金属度产生高光。
Metal has only highlights, in its own colour.: 金属只有高光，且呈现本色。
Metallic: 金属度
Model: 模型
Motion scale: 运动比例
Moves the picture's pixels along a map.: 让画面的像素沿贴图流动。
Multiplies the glow.: 辉光的倍数。
Multiplies the normal map's slopes.: 法线贴图坡度的倍数。
Noise image: 噪声图
Noise that travels with it, as a share of the amplitude.: 随波传播的噪声，按振幅的比例计。
Normal map: 法线贴图
Only brightness above this glows. Added light can pass 1.: 只有高于此值的亮度才会发光。叠加的光可以超过 1。
Outline: 描边
Outline colour: 描边颜色
Own glow: 自发光
Pattern: 图案
Period: 周期
Phase noise: 相位噪声
Pinned edge: 固定边
Play it from each birth, or in step across the system.: 从每个粒子出生时播放，或整个系统同步播放。
Puts places out of step, so that the picture does not pulse.: 错开各处的相位，避免画面脉动。
Red 0 moves right and 255 left, green 0 up and 255 down, and 128 is still.: 红色 0 向右、255 向左，绿色 0 向上、255 向下，128 为静止。
Refraction: 折射
Relief: 凹凸
Reveal: 显现
Reverse the map's green channel.: 反转贴图的绿色通道。
Reverse the map's red channel.: 反转贴图的红色通道。
Ripples it like cloth.: 使其像布料一样起伏。
Scroll: 滚动
Show it only where that node is empty.: 只在该节点的空白处显示。
Shows it only where another node is solid.: 只在另一个节点不透明的地方显示。
Simple: 简单
'Slides the picture by tiles: right and up.': 按平铺单元平移画面：向右和向上。
Softness: 柔和度
Standard: 标准
The colour of the glowing edge.: 发光边缘的颜色。
The colour of the light.: 光的颜色。
The colour of the line around the letters.: 文字描边的颜色。
The edge that never moves.: 始终不动的那条边。
The letters that it shows.: 显示的文字。
The node whose alpha, with its children's, is the mask.: 用该节点及其子节点的透明度作为遮罩。
The picture that it shows.: 显示的图片。
The project that it plays.: 播放的项目。
The time for one cycle.: 一次循环的时间。
The width of a line around the letters.: 文字描边的宽度。
The width of the fade, as a share of the whole.: 渐隐带的宽度，按整体的比例计。
The width of the glowing edge, as a share of the whole.: 发光边缘的宽度，按整体的比例计。
Tile offset: 平铺偏移
Tiles: 平铺
'Tiles slid each second: right and up.': 每秒滚动的平铺单元数：向右和向上。
Timing: 计时方式
Tints the glow.: 给辉光染色。
Transmittance: 透光率
Turns its path from straight away from the pinned edge.: 波的传播方向，相对于垂直离开固定边的方向。
Use that node only as a mask, and do not draw it.: 该节点只用作遮罩，不绘制。
Wave: 波动
Wavelength: 波长
When it begins to play. It is hidden until then.: 开始播放的时间，此前不显示。
Where it has faded to nothing.: 光完全衰减处的距离。
Where it shines, before the node's rotation.: 照射方向，不含节点自身的旋转。
Where the frames are, and how they play.: 各帧的位置及播放方式。
Which way each pixel faces, with green up. Unset, it is flat.: 每个像素的朝向，绿色向上。未设置时为平面。
Which way the view is bent. Its channels are read as a flow map's.: 画面扭曲的方向，通道含义与流动贴图相同。
Wireframe: 线框
Paint flow: 绘制流动
Flow map: 流动贴图
Change flow map: 修改流动贴图
Export flow map: 导出流动贴图
Making a flow map: 正在生成流动贴图
Nothing moves or pushes over this layer, so its map is unchanged.: 此图层范围内没有运动或力，贴图未改变。
Select a layer to paint its flow.: 选择一个图层以绘制其流动。
Still: 静止
Down a grey image's slopes…: 沿灰度图的坡度…
Across a grey image's slopes…: 沿灰度图的等高线…
From a normal map…: 来自法线贴图…
From the scene's fields: 来自场景中的力场
From the particles' motion: 来自粒子的运动
Added to UVs, v up (as here): 加到 UV 上，v 向上（与此处相同）
Added to UVs, v down: 加到 UV 上，v 向下
Subtracted from UVs, v up: 从 UV 中减去，v 向上
Subtracted from UVs, v down: 从 UV 中减去，v 向下
'High red moves the picture left and high green down: add it to UVs whose v is up.': 红色高则画面向左，绿色高则向下：加到 v 向上的 UV 上。
'High red moves the picture left and high green up: add it to UVs whose v is down.': 红色高则画面向左，绿色高则向上：加到 v 向下的 UV 上。
'High red moves the picture right and high green up: subtract it from UVs whose v is up.': 红色高则画面向右，绿色高则向上：从 v 向上的 UV 中减去。
'High red moves the picture right and high green down: subtract it from UVs whose v is down.': 红色高则画面向右，绿色高则向下：从 v 向下的 UV 中减去。
'Comb: the picture flows the way you drag': 梳理：画面沿拖动方向流动
'Swirl: hold Alt for clockwise': 旋涡：按住 Alt 为顺时针
Push away: 推开
Pull in: 吸入
Smooth out: 抹平
'Erase: make it still': 擦除：使其静止
Hardness: 硬度
