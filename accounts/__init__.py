"""Members: their names, preferences and tokens."""
