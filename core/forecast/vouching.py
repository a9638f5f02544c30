"""Which checks still speak for the segments that are left."""

from typing import NamedTuple

import numpy as np

from codelearner.core.arrays import Flags, Rows
from codelearner.core.forecast.late_codes import LateCodes
from codelearner.core.forecast.plan import FEWEST_CHECKS
from codelearner.core.snapshot import Snapshot
from codelearner.core.store.events import Draw

_SURELY_MISSED = 0.9
"""From this chance that a code was missed, the checks from before it are retired."""


class Vouching(NamedTuple):
    checks: Flags
    """The checks to rely on."""
    picked: Flags
    """The labels picked for their uncertainty that may help them."""
    outdated: tuple[float, float]
    """The share of those checks that would be coded otherwise today, and its error."""
    misleading: float
    """That share of all the labels that train the machine."""


def vouching(snapshot: Snapshot, held_out: Rows) -> Vouching:
    """Of very many labels only some are held out, and only those can be scored."""
    checks, picked = held_out[snapshot.checks[held_out]], snapshot.draws == Draw.UNCERTAINTY
    read = snapshot.rows[snapshot.draws == Draw.FILE]
    if len(read) and snapshot.left:
        # Nothing is left of the part that has been read, and files are seldom alike throughout.
        checks = _from(checks, snapshot.rows[checks], int(read.max()))
    added_after, places = np.array(snapshot.added_after), np.arange(len(picked))
    late = LateCodes.of(snapshot.blind, checks, added_after)
    misleading, _ = LateCodes.of(snapshot.labels, checks, added_after).among(places)
    start = int(late.starts[late.chance > _SURELY_MISSED].max(initial=0))
    checks = _from(checks, checks, start)
    return Vouching(
        np.isin(places, checks), picked & (places >= start), late.among(checks), misleading
    )


def _from(checks: Rows, keys: Rows, least: int) -> Rows:
    """The checks whose key is at least this, or else the fewest that will do, nearest first."""
    return checks[keys >= min(least, np.sort(keys)[-FEWEST_CHECKS:][0])]
