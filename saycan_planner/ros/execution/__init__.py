"""The skill servers and the policy server."""
