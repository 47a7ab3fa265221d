"""The fault drill: games played through the API while everything behind it is killed."""
