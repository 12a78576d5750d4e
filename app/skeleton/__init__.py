"""Spine rigs: read, and posed at a time."""
