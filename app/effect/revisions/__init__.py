"""Changes to a whole effect in one step: faster, larger, or in another colour."""
