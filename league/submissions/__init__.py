"""A form acts once however often it is sent, and each repeat gets the first answer."""
