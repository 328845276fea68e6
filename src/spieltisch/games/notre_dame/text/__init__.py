"""Notre Dame in words."""
