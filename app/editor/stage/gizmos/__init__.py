"""How each type of node looks, and is reshaped, on the stage."""
