"""Dialogs for files and help."""
