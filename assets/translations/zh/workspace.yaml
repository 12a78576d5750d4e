Search commands: 搜索命令
No command matches the search.: 没有匹配的命令。
Distribute: 分布
Left edges: 左对齐
Horizontal centres: 水平居中
Right edges: 右对齐
Top edges: 顶对齐
Vertical centres: 垂直居中
Bottom edges: 底对齐
Distribute horizontally: 水平分布
Distribute vertically: 垂直分布
Link X and Y: 锁定 X 与 Y 的比例
Size the canvas to the reference: 使画布与参考图同大
"The image is {width} × {height}. Give the canvas that size?": 图像尺寸为 {width} × {height}。要把画布改为该尺寸吗？
Resize the canvas: 调整画布
Keep its size: 保持不变
Start page: 起始页
Welcome: 欢迎
New effect: 新建特效
Show this page at start: 启动时显示此页
Recent files: 最近的文件
Projects that you save appear here.: 保存过的项目会显示在这里。
Follow the display: 跟随显示器
Onion skin: 洋葱皮
Onion skin frames: 洋葱皮帧数
"{size} bytes, {texture}, bones {bones}, vertices {vertices}, draw calls {calls}, overdraw {times}": "{size} 字节，{texture}，骨骼 {bones}，顶点 {vertices}，绘制调用 {calls}，过度绘制 {times}"
In all: 合计
Phaser: Phaser
Unity: Unity
Cocos: Cocos
Cocos-4.2: Cocos 4.2
Spine-player: Spine 播放器
Change id: 修改标识
Search pictures: 搜索图片
Another field: 其他字段
Copy value: 复制数值
Paste value: 粘贴数值
The clipboard holds no text.: 剪贴板中没有文本。
