"""Where in its shape each particle is born."""
