"""What makes the site one league's own: its name, motto, colour, crest, pages and news."""
