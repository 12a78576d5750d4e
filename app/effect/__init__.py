"""A project ready to play."""
