"""The one error that users see."""


class CodeLearnerError(Exception):
    """Something the user can mend. The message names the cause and the mend."""
