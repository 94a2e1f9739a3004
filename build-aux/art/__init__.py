"""Draws the starter art and builds the sample village. See docs/starter-art.md."""
