"""The picture, and what is drawn and dragged over it."""
