"""Text as pixels: fonts, the setting of lines, and ink."""
