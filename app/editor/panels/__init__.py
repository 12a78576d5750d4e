"""The menu bar, the scene tree and the status line."""
