"""Moving data in and out: imports, backups, and downloading or deleting an account."""
