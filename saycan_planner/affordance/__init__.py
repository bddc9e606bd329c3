"""Affordances, the "can" of SayCan: the probability that each skill succeeds from here."""
