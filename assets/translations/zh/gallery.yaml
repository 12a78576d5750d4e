# The template gallery
Templates: 模板
Templates…: 模板…
Open as new project: 作为新项目打开
Add to scene: 添加到场景
Apply to selected: 应用到所选
System to apply: 要应用的系统
Card glow: 卡牌流光
Chest opening: 开宝箱
Coins to wallet: 金币飞入钱包
Confetti: 彩纸
Text dissolve: 文字消散
Fire: 火焰
Fireworks: 烟花
Flag: 旗帜
Hearts: 爱心
Level up: 升级
Match-3 pop: 三消爆破
Portal: 传送门
Progress head: 进度条光效
Rain: 雨
River: 河流
Button shine: 按钮扫光
Smoke: 烟雾
Snow: 雪
Rewards: 奖励
Interface: 界面
Impacts: 打击
Magic: 魔法
Nature: 自然
My effects: 我的特效
Search effects: 搜索特效
No effect matches the search.: 没有符合搜索的特效。
Choose folder…: 选择文件夹…
File > Save to my effects puts the open effect here.: 用“文件 > 保存到我的特效”可将当前特效放到这里。
Save to my effects: 保存到我的特效
Save to my effects…: 保存到我的特效…
Category: 分类
Where the gallery lists the effect.: 特效在模板库中所属的分类。
Effect settings: 特效设置
The few values that matter most.: 最重要的几个数值。
Right-click any field to add it here.: 右键单击任一字段可将它添加到这里。
Show in effect settings: 显示在特效设置中
New setting: 新建设置
Setting: 设置
Select its nodes: 选中相关节点
Fields: 字段
The paths that take its value. The first one is shown.: 采用此值的字段路径。显示的是第一个。
Its label, which an override can use as a path.: 它的标签，覆盖时可当作路径使用。
One value that stands for one or more fields, at the top of the inspector.: 检查器顶部的一个值，代表一个或多个字段。
The helpers of the stage, the inspector and the gallery.: 舞台、检查器和模板库的辅助项。
The share of the value that shows. Key it from 0 to 1 to count up.: 显示数值的比例。从 0 到 1 设置关键帧即可递增计数。
How many numbers it shows on the way. Each is a picture in Spine.: 过程中显示多少个数字。在 Spine 中每个数字是一张图片。
Reward panel: 奖励面板
Big win: 大奖
Card reveal: 卡牌揭晓
Button light: 流光按钮
Lightning chain: 连锁闪电
Cartoon smoke puff: 卡通烟团
Liquid splash: 液体飞溅
Galaxy: 星系
Steps: 步数
Coins: 金币
Gems: 宝石
Flakes: 雪花
Leaves: 落叶
Tier: 等级
Embers: 火星
Core: 焰心
"Features are compiled once, on the first start. Each effect moves when it is ready.": 首次启动时需要编译一次各项功能。效果准备好后就会播放。
