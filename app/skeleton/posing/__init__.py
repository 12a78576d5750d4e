"""Kernels that pose many copies of a rig at once. A point is a complex number."""
