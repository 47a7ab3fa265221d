"""The chip ledger, the standings and player pages."""
