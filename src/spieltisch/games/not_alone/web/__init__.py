"""Not Alone on the table."""
