"""What changes a table. Each is one transaction, under the table's lock."""
