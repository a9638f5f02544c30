"""CodeLearner without a screen. `Project` is the way in."""

import os

# numpy and scipy each bring an OpenBLAS, whose idle threads spin and starve the other's: a retrain
# then takes several times as long. Each reads this as it loads, and lets its threads sleep.
os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "12")

from codelearner.core.errors import CodeLearnerError
from codelearner.core.project import Project

__all__ = ["CodeLearnerError", "Project"]
