import hashlib


def make_digest(text: str) -> str:
    """For a token or a key that is looked up but never shown. Any text then fits any database."""
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()
