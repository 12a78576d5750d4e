"""Time: the ruler, emission bars, keys and markers."""
