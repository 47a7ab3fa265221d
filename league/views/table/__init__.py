"""One table's pages and forms."""
