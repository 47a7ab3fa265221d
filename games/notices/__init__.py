"""The outbox: what players are told, and when."""
