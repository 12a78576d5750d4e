"""Draws and rigs the templates' characters. Run `python -m assets.rig_source` to write them again."""
