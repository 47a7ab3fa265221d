"""Pages for a game that brings none, made from the types of its moves and its view."""
