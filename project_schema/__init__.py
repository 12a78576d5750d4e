"""The project file as frozen structs. A field is declared once, with its label, unit, limits and help."""
