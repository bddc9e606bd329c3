"""`saycan bench`."""
