"""The menu bar, the scene tree, the status line and the splitters."""
