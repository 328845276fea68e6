"""Computer players for Notre Dame."""
