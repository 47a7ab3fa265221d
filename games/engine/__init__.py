"""The contract between the site and a game, in plain Python."""
