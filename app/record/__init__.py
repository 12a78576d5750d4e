"""The fixed-step recorder."""
