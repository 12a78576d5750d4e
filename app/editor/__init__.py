"""The desktop editor. Nothing else opens a display."""
