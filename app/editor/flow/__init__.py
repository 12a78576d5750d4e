"""Painting, making and exporting the flow map of a layer."""
