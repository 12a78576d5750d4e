Styles: 样式
What is done to its finished picture, in order.: 依次应用于其最终画面的效果。
Style space: 样式空间
Keep the styles' lengths in scene pixels, or scale and turn them with the node.: 样式的长度保持为场景像素，或随节点缩放和旋转。
Glow: 发光
The Gaussian's standard deviation.: 高斯函数的标准差。
Inner: 内发光
Spread inwards from the edge, instead of outwards.: 从边缘向内扩散，而不是向外。
Blur: 模糊
How far it reaches past the picture.: 超出画面的距离。
The colour of the line.: 线条的颜色。
Shadow: 投影
'Where it falls: right and up.': 投影的位置：向右和向上。
The colour of the shadow.: 投影的颜色。
Color: 颜色
Hue: 色相
120 turns red into green.: 120 会把红色变为绿色。
Saturation: 饱和度
0 is grey, and 1 changes nothing.: 0 为灰色，1 为不变。
0 is black, and 1 changes nothing.: 0 为黑色，1 为不变。
Contrast: 对比度
0 is flat grey, and 1 changes nothing.: 0 为纯灰，1 为不变。
Level: 色阶
The alpha at which the edge lies.: 边缘所在的不透明度。
The span of alpha over which the edge fades.: 边缘渐隐所跨的不透明度范围。
Gradient map: 渐变映射
The colours from dark or empty to bright or solid.: 从暗或透明到亮或不透明的颜色。
Source: 来源
What picks a pixel's colour.: 由什么决定像素的颜色。
Displace: 置换
The furthest that a pixel moves.: 像素移动的最大距离。
The width of a ripple, or of one tile of the map.: 一道波纹或贴图一格的宽度。
Cycles of the noise each second, or tiles that the map slides up.: 噪声每秒的周期数，或贴图每秒向上滑动的格数。
A flow map that moves the pixels. Unset, noise does.: 用于移动像素的流动贴图。未设置时使用噪声。
Pixelate: 像素化
The side of a cell.: 单元格的边长。
Each cell takes the nearest of these colours, if any.: 若有颜色，每个单元格取其中最接近的一种。
