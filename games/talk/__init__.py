"""Talk at a table: its rooms, their posts, and who has read them."""
