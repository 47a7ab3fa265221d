"""The bots and the coach, and the odds that both go by."""
