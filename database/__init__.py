"""What the busiest roads need of a database, beyond what Django gives. It knows no model."""
