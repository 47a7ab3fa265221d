"""The pages of the league's home."""
