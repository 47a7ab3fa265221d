"""The hosted game's pages: the players' polls, the host's console, and the editors."""
