"""The bracket that everyone sees, and the dealers' pages."""
