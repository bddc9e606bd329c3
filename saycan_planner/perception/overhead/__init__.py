"""A tabletop seen from straight above, and the detector that finds its blocks and bowls."""
