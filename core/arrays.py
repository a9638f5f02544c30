"""The arrays that pass between packages."""

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.int64]
"""Row numbers in a corpus, or positions in another array."""

Flags = NDArray[np.bool_]
"""One truth value a segment or, as labels, a segments-by-codes matrix."""

Floats = NDArray[np.floating]


def in_blocks(rows: Rows, most: int) -> list[Rows]:
    """Even parts, to bound the memory that work on them takes. Never no part."""
    return np.array_split(rows, len(rows) // most + 1)
