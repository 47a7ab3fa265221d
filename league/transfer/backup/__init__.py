"""Backing up a whole league, and restoring it."""
