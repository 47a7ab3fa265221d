"""A yardstick: boardgame.io, storing a trivial game in PostgreSQL."""
