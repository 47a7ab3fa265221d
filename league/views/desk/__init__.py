"""The pages of the dealers' desk."""
