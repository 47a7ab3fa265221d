"""Moving data in and out: backups, and deleting an account."""
