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
