"""From camera images to what stands on a work surface."""
