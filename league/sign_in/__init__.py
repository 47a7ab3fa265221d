"""Ways in besides a password: Discord, Google, passkeys and one-time codes."""
