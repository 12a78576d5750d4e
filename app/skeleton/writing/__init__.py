"""A skeleton's JSON document, written as a binary file."""
