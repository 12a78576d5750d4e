"""Molang, evaluated over whole arrays."""
