"""Dealers' powers, their limits, and the log of their use."""
