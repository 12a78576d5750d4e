"""Decoded, immutable images, text and vector fields, cached."""
