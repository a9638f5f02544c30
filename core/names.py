"""Names, nouns and other short texts, as people write them."""

import re
import unicodedata

STEERING = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
"""Control characters other than a line's end, and marks that would reorder the rest of a line."""


def folded(text: str) -> str:
    """The form in which two spellings that differ only in case or spacing are equal."""
    text = unicodedata.normalize("NFKC", text).casefold()
    # Importing calls this for every text, and most have only single, plain spaces.
    return text.strip() if text.isprintable() and "  " not in text else " ".join(text.split())


def natural(name: str) -> str:
    """A key for sorting that puts "week 2" before "Week 10"."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), folded(name))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
