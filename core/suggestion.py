"""What the machine would say of the segment on screen."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Suggestion:
    likeliest: tuple[tuple[str, float], ...]
    """Code ids with their probability, the likeliest first."""
    chosen: tuple[str, ...]
    """The ids that the machine would give."""
    words: tuple[str, ...]
    """The words of the text that speak for the likeliest code."""
