"""From a system's state to its particles as drawn."""
