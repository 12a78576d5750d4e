# Choices and types whose name is not just their word with a capital.
Particles: Particle system
Field: Force field
Rect: Rectangle
Bounds: Node bounds
Xy: XY
Xz: XZ
Yz: YZ
Png: PNG sequence
Sheet: Sprite sheet
Gif: GIF
Apng: APNG
Webp: WebP
Webm: WebM
Mov: MOV
Mp4: MP4
Pixi: PixiJS
Libgdx: libGDX
Fga: FGA
format|Flow: Flow map
Uv up: Added to UVs, v up
Uv down: Added to UVs, v down
Motion up: Subtracted from UVs, v up
Motion down: Subtracted from UVs, v down
Cocos: Cocos Creator
Cocos-4.2: Cocos Creator (Spine 4.2)
Spine-player: spine-player
Cpu: CPU
Gpu: GPU
