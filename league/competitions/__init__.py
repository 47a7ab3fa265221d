"""Cups and play-offs: rounds of tables from which the best go through to a final."""
