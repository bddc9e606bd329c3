"""`saycan train`."""
