"""Names and nouns as people write them."""

import unicodedata


def folded(text: str) -> str:
    """The form in which two spellings that differ only in case or spacing are equal."""
    text = unicodedata.normalize("NFKC", text).casefold()
    # Importing calls this for every text, and most have only single, plain spaces.
    return text.strip() if text.isprintable() and "  " not in text else " ".join(text.split())


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
