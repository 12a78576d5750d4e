"""Each modifier and force is one small behaviour."""
