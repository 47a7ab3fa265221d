"""More of the tour. Each module has `stops(cast, awkward, dealer)`."""
