"""What `bluffhouse serve` starts, the jobs that run on its timer, and their health."""
