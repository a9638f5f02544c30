"""How a long job says where it is."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with what is being done, how much of it is done, and how much there is (0: unknown)."""


def silently(task: str, done: int, total: int) -> None:
    """The progress of a job that nobody watches."""
