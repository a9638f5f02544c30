"""The one error that users see, and how any other is told without their data."""

from pathlib import Path
from traceback import extract_tb


class CodeLearnerError(Exception):
    """Something the user can mend. The message names the cause and the mend."""


class NotSavedError(CodeLearnerError):
    """The journal could not be written to, so the action did not happen."""


def describe(error: BaseException) -> str:
    """Of a bug, only the type and the place: its message may quote a participant."""
    if isinstance(error, CodeLearnerError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}{f': {error.filename}' * bool(error.filename)}."
    if isinstance(error, MemoryError):
        return "There is not enough memory: close other programs and try again."
    steps = extract_tb(error.__traceback__)[-6:]
    places = " < ".join(f"{Path(step.filename).name}:{step.lineno}" for step in reversed(steps))
    return f"Please report this: {type(error).__name__} at {places}"
