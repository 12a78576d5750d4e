"""Exporting from the editor: the dialog, the background work and the result."""
