"""The behavior-cloned pick policy and its success detector."""
