"""Scoring through an OpenAI-compatible model server."""
