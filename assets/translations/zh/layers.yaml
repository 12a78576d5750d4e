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
