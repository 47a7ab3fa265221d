"""The bots and the coach, and the exact inference that both go by."""
