"""Reaching any time: blocks of steps, checkpoints, loops and events."""
