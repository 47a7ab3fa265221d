"""The benchmark. docs/speed.md gives its method."""
