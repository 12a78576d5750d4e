"""The editor's layer over pygame_gui. A view lists the widgets that it wants, and they are kept as its elements."""
