Reverse keys: 反转关键帧
Stretch keys: 缩放关键帧
Previous key: 上一个关键帧
Next key: 下一个关键帧
Graph view: 曲线视图
Fit duration to content: 使时长匹配内容
The duration is now {seconds} s.: 时长现为 {seconds} 秒。
Select a node that has keys to see its curves.: 选择带关键帧的节点以查看其曲线。
The clipboard holds no keys.: 剪贴板中没有关键帧。
Select a node that has the fields of the copied keys.: 请选择具有所复制关键帧对应属性的节点。
Alive from {start} s to {end} s: 粒子存活于 {start} 秒至 {end} 秒
"{event} at {time} s": "{event}，{time} 秒"
