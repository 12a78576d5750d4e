"""Particles as numpy columns, advanced in fixed steps."""
