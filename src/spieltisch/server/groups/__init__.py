"""Groups of people, with their tables, results and seasons."""
