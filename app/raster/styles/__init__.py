"""The styles of a group's target, as kernels."""
