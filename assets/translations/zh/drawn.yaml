The outline that it draws.: 它绘制的轮廓。
Fill: 填充
Paints the inside.: 为内部着色。
Stroke: 描边
Draws the outline.: 绘制轮廓线。
Lightning: 闪电
From: 起点
The node that it leaves. Unset, its own origin.: 闪电出发的节点。不设置则为自身原点。
To: 目标
The node that it strikes. Unset, its own end.: 闪电击中的节点。不设置则为自身终点。
End: 终点
Where it strikes, from its origin.: 相对于原点的击中位置。
New shapes each second. 0 holds one.: 每秒变换形状的次数。0 表示保持不变。
How far towards its end it has come.: 向终点延伸的进度。
The width of the line.: 线条的宽度。
How far its light reaches either way.: 光晕向两侧延伸的距离。
Glow colour: 光晕颜色
The furthest that it strays, as a share of its length.: 最大偏离距离占长度的比例。
Detail: 细节
How many times each straight piece is bent in two.: 每条直线段被对折细分的次数。
Forks: 分叉
How many branches leave it.: 分支的数量。
Fork length: 分叉长度
Of the longest branch, as a share of the bolt's.: 最长分支占主干长度的比例。
Fork angle: 分叉角度
The furthest that a branch turns away.: 分支偏转的最大角度。
Star: 星形
How many points it has.: 角的数量。
Inner radius: 内半径
As a share of the outer radius.: 占外半径的比例。
Rounds the corners, as far as the sides allow.: 在边长允许的范围内使角变圆。
Polygon: 多边形
Sides: 边数
How many sides it has.: 边的数量。
Rays: 光芒
How many rays it has.: 光芒的条数。
The share of the circle that the rays cover.: 光芒占整个圆周的比例。
Its colours, which the layer's colour multiplies.: 它的颜色，会与图层颜色相乘。
Run across the box, out from its centre, or clockwise around it.: 横贯边框、从中心向外，或顺时针环绕。
Angular: 角度
The way that it runs, or where it starts around. -90 is down.: 渐变的方向，或环绕的起始方向。-90 为向下。
Multiplies the colour, from the start of what is drawn to its end.: 从所绘部分的起点到终点，与颜色相乘。
Corners: 拐角
How the line turns a corner.: 线条在拐角处的形状。
Round: 圆形
Miter: 尖角
Bevel: 斜角
Ends: 端点
How the line ends.: 线条末端的形状。
Butt: 平头
Square: 方形
Trim: 修剪
Draws only a stretch of the line.: 只绘制线条的一段。
Where the stretch begins.: 这一段的起点。
Where the stretch ends.: 这一段的终点。
Slides the stretch along. 1 is a whole lap.: 沿轮廓滑动这一段。1 为一整圈。
Laps that it slides each second.: 每秒滑动的圈数。
