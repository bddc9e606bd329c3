"""Which nodes make up each world, and starting them by launch file or as processes."""
