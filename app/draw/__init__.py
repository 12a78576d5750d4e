"""The scene at a time, as a draw list."""
