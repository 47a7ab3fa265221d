"""What `bluffhouse serve` starts, and how it keeps it running."""
