Calculation: 计算方式
Where particles move when a GPU draws. Auto gives it the large systems that it can step.: 使用 GPU 绘制时，粒子在哪里运动。“自动”会把 GPU 能够模拟的大型系统交给它。
Draw the stage with: 舞台绘制设备
A graphics card, if there is one: 显卡（如果有）
The CPU: CPU
Any GPU: 任意 GPU
Compiling features in the background, once: 正在后台编译各项功能（仅此一次）
Auto: 自动
Cpu: CPU
Gpu: GPU
