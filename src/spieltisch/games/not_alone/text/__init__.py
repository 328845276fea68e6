"""Not Alone in words."""
