"""Simulated seasons, which measure how well the evidence of collusion tells cheats apart."""
