"""CodeLearner without a screen. `Project` is the way in."""

from codelearner.core.errors import CodeLearnerError
from codelearner.core.project import Project

__all__ = ["CodeLearnerError", "Project"]
