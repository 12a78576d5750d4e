"""Photoshop documents, read by psd-tools."""
