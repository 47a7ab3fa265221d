"""Sentences, cards and results, as a reader sees them."""
