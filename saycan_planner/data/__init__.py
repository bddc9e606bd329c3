"""Episodes: their file format, and collecting them in simulation."""
