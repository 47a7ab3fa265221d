"""The job that plays the bots' turns."""
