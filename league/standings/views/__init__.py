"""The pages of the standings, the dealers' among them."""
