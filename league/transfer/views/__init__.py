"""The pages for imports and merges, and for claiming, downloading or deleting an account."""
