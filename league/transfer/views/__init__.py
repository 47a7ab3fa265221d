"""The pages for moving in."""
