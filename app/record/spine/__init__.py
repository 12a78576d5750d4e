"""Bakes the draw list into a Spine skeleton."""
