"""A skeleton's document to flat arrays. Every index that a kernel follows is checked here."""
