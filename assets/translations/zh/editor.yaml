Edit: 编辑
Scene: 场景
View: 视图
Playback: 播放
Help: 帮助
Project: 项目
Scene Object: 场景对象
Simulation: 模拟
Undo: 撤销
Redo: 重做
Cut: 剪切
Copy: 复制
Paste: 粘贴
Duplicate: 创建副本
Delete: 删除
Rename: 重命名
Select all: 全选
Project settings: 项目设置
Search fields: 搜索属性
New: 新建
Open…: 打开…
Open recent: 最近打开
Save: 保存
Save as…: 另存为…
Quit: 退出
Import image or vector field…: 导入图像或向量场…
Play or pause: 播放或暂停
Go to start: 跳到开头
Previous frame: 上一帧
Next frame: 下一帧
Go to end: 跳到结尾
Start the range here: 播放范围从此开始
End the range here: 播放范围到此结束
Play everything: 播放全部
Auto-key: 自动关键帧
Key the selection: 为所选添加关键帧
Add marker: 添加标记
Move: 移动
Rotate: 旋转
Pan: 平移
Ungroup: 取消编组
Solo: 单独显示
Lock: 锁定
Hide gizmo: 隐藏控制柄
Nudge: 微移
Fit the canvas: 适应画布
Actual size: 实际大小
Zoom in: 放大
Zoom out: 缩小
Gizmos: 控制柄
Motion paths: 运动轨迹
Snap to grid: 吸附到网格
Grid size: 网格大小
Backdrop: 舞台底色
Reference image…: 参考图…
Interface scale: 界面缩放
Language: 语言
System file dialogs: 系统文件对话框
Shortcuts: 快捷键
Ease in: 缓入
Ease out: 缓出
Ease in out: 缓入缓出
Sine: 正弦
Quad: 二次
Cubic: 三次
Quart: 四次
Quint: 五次
Expo: 指数
Circ: 圆弧
Back: 回拉
Elastic: 弹性
Fall: 下降
Swell: 膨胀
Fade in and out: 淡入淡出
Pop: 弹出
'{name} has changes that are not saved.': '{name} 有尚未保存的更改。'
Open: 打开
Save as: 另存为
Don't save: 不保存
Save changes?: 保存更改吗？
The original is kept as {name}.: 原文件已保留为 {name}。
'{name} was changed by another program. Replace it with your version?': '{name} 已被其他程序修改。要用你的版本替换它吗？'
Reloaded {name}.: 已重新载入 {name}。
'{name} was changed by another program. Reload it in place of your unsaved changes?': '{name} 已被其他程序修改。要重新载入并取代未保存的更改吗？'
Saved {name}.: 已保存 {name}。
A recording is still running.: 录制仍在进行。
Opened with warnings: 已打开，但有警告
Could not save: 无法保存
Replace: 替换
The file has changed: 文件已改变
Could not open: 无法打开
Reload: 重新载入
Checker: 棋盘格
Black: 黑色
White: 白色
Custom…: 自定义…
Follow the system: 跟随系统
'Stage: the wheel zooms, the middle button pans, Alt-click picks what lies under.': 舞台：滚轮缩放，中键平移，Alt 加单击选取下层对象。
'Dragging: Shift constrains, and Escape cancels.': 拖动：按住 Shift 约束，按 Esc 取消。
'Numbers: drag to scrub, click to type, and start with = for an expression.': 数值：拖动调整，单击输入，以 = 开头输入表达式。
'Something went wrong: {cause}. Your project is kept. The details are in {log}': 出错了：{cause}。你的项目仍然保留。详情见 {log}
'{name} already exists. Replace it?': '{name} 已存在。要替换吗？'
All files: 所有文件
Cancel: 取消
Parent folder: 上级文件夹
Home folder: 主文件夹
There is no file {name}.: 找不到文件 {name}。
Folder: 文件夹
Browse…: 浏览…
Fields and attractors: 力场与吸引器
Type: 类型
Move up: 上移
Move down: 下移
Remove: 移除
Reset section: 重置此部分
Reset: 重置
All: 全部
Not set: 未设置
'Type a colour as #RRGGBB or #RRGGBBAA.': '请按 #RRGGBB 或 #RRGGBBAA 输入颜色。'
Reset to flat: 重置为水平
Presets: 预设
Double-click adds a key. Drag a box to select several.: 双击添加关键帧。拖出方框可多选。
Bézier: 贝塞尔
Remove key: 移除关键帧
Add key: 添加关键帧
Use one number: 使用固定值
Use a random range: 使用随机范围
Remove animation: 移除动画
Copy path: 复制路径
Click to add a stop.: 单击添加色标。
Drag to move, or away to delete. Double-click to pick a colour.: 拖动可移动，拖离则删除。双击选择颜色。
Type a number, or arithmetic such as 360/7.: 请输入数字，或 360/7 这样的算式。
Random seed: 随机生成种子
Inspector: 属性
Clear: 清除
Close: 关闭
Unexpected error: 意外错误
The clipboard holds no Emberstage nodes.: 剪贴板中没有 Emberstage 节点。
Change {field}: 修改{field}
Delete keys: 删除关键帧
Untitled: 未命名
Only numbers and colours can be keyed, not expressions.: 只有数值和颜色可以设置关键帧，表达式不可以。
'Particles: {count}': 粒子：{count}
'{name} is at its particle cap.': '{name} 已达到粒子上限。'
Messages: 消息
Add a point: 添加路径点
Corner or smooth: 尖角或平滑
Preparing the picture. The first use of a feature takes a while.: 正在准备画面。首次使用某项功能需要一些时间。
Burst of {count}: 爆发 {count} 个
Add a burst here: 在此添加爆发
Never stop: 永不停止
Move keys: 移动关键帧
Edit…: 编辑…
Frame: 帧
Play range: 播放范围
No field matches the search.: 没有符合搜索的字段。
"{name} is missing.": 找不到 {name}。
