"""What both renderers share, so that they draw alike: all that is worked out before any pixel is."""
