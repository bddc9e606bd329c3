"""Controllers that carry skills out."""
