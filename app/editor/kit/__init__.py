"""A small widget kit: panels paint themselves, and say which spots answer the pointer."""
