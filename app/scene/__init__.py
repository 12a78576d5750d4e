"""Nodes at a time: tracks, easing, poses and layer boxes. It knows no particle."""
