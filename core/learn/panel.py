"""The kernel between the labels and the pool's sample, kept from one retrain to the next."""

from collections.abc import Callable

import numpy as np

from codelearner.core.arrays import Floats, Rows
from codelearner.core.learn.auto import KernelModel
from codelearner.core.learn.views import Views

_STRIP = 64
"""Labels are taken this many at a time, always, so that what is kept is what would be made anew."""


class Panel:
    """Serves for as long as the model's kernel and codes stay the same."""

    def __init__(self, model: KernelModel, rows: Rows, views: Views) -> None:
        """The rows ascend."""
        self._rows, self._hints = rows, model.hints(views)
        self._kernel = model.kernel.against(views)
        self._strips: dict[bytes, Floats] = {}

    def strips(self, basis: Views, coded: Rows) -> list[Floats]:
        """The panel by the basis, whose rows are `coded`, as strips of a few columns."""
        spans = [slice(start, start + _STRIP) for start in range(0, len(coded), _STRIP)]
        wanted = {coded[span].tobytes(): span for span in spans}
        self._strips = {
            key: self._strips[key] if key in self._strips else self._kernel(basis[span]).T.copy()
            for key, span in wanted.items()
        }
        return list(self._strips.values())

    def look_up(self, strips: list[Floats], rows: Rows) -> tuple[Floats, Floats]:
        """The kernel of some of the panel's rows with the basis, and their hints."""
        places = np.searchsorted(self._rows, rows)
        return np.hstack([strip[places] for strip in strips]), self._hints[:, places]


def compared(
    model: KernelModel, read: Callable[[Rows], Views], rows: Rows
) -> tuple[Floats, Floats]:
    """What a panel would look up, worked out afresh."""
    views = read(rows)
    return model.with_basis(views), model.hints(views)
