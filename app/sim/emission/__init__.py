"""When and where particles are born."""
