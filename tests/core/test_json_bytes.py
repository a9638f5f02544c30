import json
import math

import numpy as np

from codelearner.core import json_bytes
from codelearner.core.forecast.estimate import Estimate


def test_never_is_written_as_null_and_numpy_numbers_as_numbers():
    written = json_bytes.indented(Estimate(np.float64(50), np.int64(10), math.inf))
    assert json.loads(written) == {"value": 50, "low": 10, "high": None}
