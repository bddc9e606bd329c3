"""`saycan tree`."""
