"""The arena: bots against each other, with seats rotated."""
