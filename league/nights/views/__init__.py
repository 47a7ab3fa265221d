"""The pages of league nights, for members and for dealers."""
