"""Rigs in the editor: dropping one on the window, and its bones on the stage."""
