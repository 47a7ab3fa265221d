"""What a link to the site unfolds into, and the text that Share gives."""
