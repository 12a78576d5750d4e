"""Reads and writes projects, packs and autosaves."""
