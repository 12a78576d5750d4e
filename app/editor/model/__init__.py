"""The open project and every way of changing it. Nothing here draws."""
