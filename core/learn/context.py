"""The views of a turn in a transcript: who speaks, where it stands, and what is said around it."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.sparse import csr_array

from codelearner.core.arrays import Floats
from codelearner.core.corpus.corpus import Corpus, Segment
from codelearner.core.learn.ngrams import Units, numbered
from codelearner.core.learn.views import Matrix, unit
from codelearner.core.names import folded

_SPEAKER_COLUMNS = 4093


def context_views(
    corpus: Corpus, segments: Sequence[Segment], gist: Callable[[Sequence[str]], Floats]
) -> dict[str, Matrix]:
    """`gist` gives a vector for each of some texts."""
    views: dict[str, Floats] = {}
    changes = []
    for side in ("before", "after"):
        rows = [getattr(segment, side) for segment in segments]
        present = [index for index, row in enumerate(rows) if row is not None]
        others = corpus.read(rows[index] for index in present)
        vectors = gist([other.text for other in others])
        views[side] = np.zeros((len(segments), vectors.shape[1]))
        views[side][present] = vectors
        change = np.full(len(segments), 2)
        change[present] = [
            folded(other.speaker) != folded(segments[index].speaker)
            for index, other in zip(present, others, strict=True)
        ]
        changes.append(np.eye(3)[change])
    views["turns"] = unit(np.hstack(changes))
    views["place"] = _places(segments)
    dense = {name: view.astype(np.float16) for name, view in views.items()}
    return {**dense, "speaker": _speakers(segments)}


def soft_bins(values: Floats, low: float, high: float, count: int) -> Floats:
    """Numbers as unit vectors, which are the more alike the nearer the numbers are."""
    centres, width = np.linspace(low, high, count, retstep=True)
    return unit(np.exp(-(((values.clip(low, high)[:, None] - centres) / width) ** 2) / 2))


def _places(segments: Sequence[Segment]) -> Floats:
    place = np.array([segment.place for segment in segments], float)
    size = np.array([segment.group_size for segment in segments], float)
    ends = [soft_bins(np.log1p(turns), 0, np.log(9), 5) for turns in (place, size - 1 - place)]
    return unit(np.hstack([soft_bins((place + 0.5) / size, 0, 1, 8), *ends]))


def _speakers(segments: Sequence[Segment]) -> csr_array:
    names = Units(numbered(folded(each.speaker) for each in segments), np.ones(len(segments), int))
    return names.counted(names.values.astype(np.int64) % _SPEAKER_COLUMNS, _SPEAKER_COLUMNS)
