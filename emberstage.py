"""Emberstage's public Python API."""
