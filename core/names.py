"""Names as people type them."""

import unicodedata


def folded(text: str) -> str:
    """The form in which two spellings that differ only in case or spacing are equal."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())
