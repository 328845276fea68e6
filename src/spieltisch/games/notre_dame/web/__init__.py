"""Notre Dame on the table."""
