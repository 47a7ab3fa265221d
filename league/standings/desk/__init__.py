"""The dealers' pages for seasons and chips."""
