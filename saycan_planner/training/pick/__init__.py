"""Training the pick policy and its value function."""
