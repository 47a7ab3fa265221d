"""Deadlines, and all that moves or stops them."""
