"""Making a league of any size. Only these modules need Django and a database."""
