"""Tables, seats, moves and events: the only writer of game state."""
