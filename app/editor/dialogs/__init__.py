"""Dialogs for files and recording."""
