Fallback fonts: 后备字体
Tried in turn for a letter that the font lacks, before the built-in ones.: 字体缺字时依次尝试，之后才使用内置字体。
Entrance: 入场
Brings the letters in, one after another.: 让文字逐个入场。
Exit: 退场
Takes the letters away, one after another.: 让文字逐个退场。
When the first letter sets off.: 第一个字开始运动的时间。
The time that one letter takes.: 单个字运动所用的时间。
Stagger: 错开
The time from one letter to the next.: 相邻两个字之间的时间间隔。
By: 单位
What moves as one.: 作为整体运动的单位。
Letter: 字
Word: 词
Order: 顺序
As it is read, the other way, from the middle, or shuffled.: 按阅读顺序、反向、从中间向两侧，或随机。
Backward: 反向
The shape of one letter's motion.: 单个字运动的缓动。
"Where a letter is while it is away: right and up.": 字在场外时的位置：向右和向上。
Its scale while it is away.: 在场外时的缩放。
How far it is turned while it is away.: 在场外时的旋转角度。
Its opacity while it is away.: 在场外时的不透明度。
