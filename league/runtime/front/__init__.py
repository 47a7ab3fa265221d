"""The event loop before Django: whatever may be slow waits here, and holds no thread."""
