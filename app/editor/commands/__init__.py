"""Everything that a menu or a shortcut can do."""
