import hashlib


def make_digest(text: str) -> str:
    """For a token or key that is only looked up. Any database can store it, whatever the text."""
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()
