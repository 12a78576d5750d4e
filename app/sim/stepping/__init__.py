"""Advancing particles by one fixed step."""
