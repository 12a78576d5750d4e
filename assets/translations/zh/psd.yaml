Mixes its children as one picture. Unset, each mixes with what is behind.: 将子节点作为一张图进行混合。不设置则各自与背后的内容混合。
PSD: PSD
The PSD that it was imported from.: 导入它的 PSD 文件。
The PSD's file name. Importing a file of this name updates the group.: PSD 的文件名。导入同名文件会更新此组。
Layers: 图层
Its layers, from back to front.: 它的图层，从后到前。
The node made from it. Unset, that has been deleted.: 由它生成的节点。未设置表示该节点已被删除。
Its name, after those of its groups.: 它的名称，前面是所属各组的名称。
The path of its group.: 所属组的路径。
Number: 编号
Photoshop's id for it, which outlasts renaming.: Photoshop 为它分配的编号，重命名后保持不变。
Centre: 中心
In the PSD's pixels, from its centre.: 以 PSD 的像素为单位，从其中心算起。
In the PSD's pixels.: 以 PSD 的像素为单位。
How many styles came from its effects.: 来自其图层效果的样式数量。
Digests: 摘要
They tell which of its properties the artist has changed.: 用于判断美术修改了哪些属性。
Import PSD…: 导入 PSD…
Update from PSD…: 从 PSD 更新…
Import PSD: 导入 PSD
Imported {name}.: 已导入 {name}。
Imported with warnings: 已导入，但有警告
