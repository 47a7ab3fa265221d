"""The sweep, which calls time."""
