"""Controls generated from the schema, and the panel that shows them."""
