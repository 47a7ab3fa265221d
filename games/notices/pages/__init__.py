"""The pages on which a member reads and chooses notices."""
