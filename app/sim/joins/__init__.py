"""Animations that start on, or end on, the first frame of another."""
