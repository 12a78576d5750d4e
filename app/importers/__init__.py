"""Other tools' effects as projects, one module a format."""
