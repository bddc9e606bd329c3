"""From resolved statements to goals, looks and answers."""
