"""Which checks still speak for the segments that are left."""

from typing import NamedTuple

import numpy as np

from codelearner.core.arrays import Flags, Rows
from codelearner.core.forecast.plan import FEWEST_CHECKS
from codelearner.core.snapshot import Snapshot
from codelearner.core.store.events import Draw

_BY_CHANCE = 0.01
"""How often an unchanged codebook may be taken for one that gained a code."""


class Vouching(NamedTuple):
    checks: Flags
    """The checks to rely on."""
    picked: Flags
    """The labels picked for their uncertainty that may help them."""
    outdated: float
    """The share of those checks that would be coded otherwise today, for want of newer ones."""


def vouching(snapshot: Snapshot, held_out: Rows) -> Vouching:
    """Of very many labels only some are held out, and only those can be scored."""
    checks, picked = held_out[snapshot.checks[held_out]], snapshot.draws == Draw.UNCERTAINTY
    read = snapshot.rows[snapshot.draws == Draw.FILE]
    if len(read) and snapshot.left:
        # Nothing is left of the part that has been read, and files are seldom alike throughout.
        checks = _from(checks, snapshot.rows[checks], int(read.max()))
    start, share = _late_codes(snapshot.blind, checks, np.union1d(checks, np.flatnonzero(picked)))
    checks, positions = _from(checks, checks, start), np.arange(len(picked))
    outdated = share * float(np.mean(checks < start))
    return Vouching(np.isin(positions, checks), picked & (positions >= start), outdated)


def _from(checks: Rows, keys: Rows, least: int) -> Rows:
    """The checks whose key is at least this, or else the fewest that will do, nearest first."""
    return checks[keys >= min(least, np.sort(keys)[-FEWEST_CHECKS:][0])]


def _late_codes(labels: Flags, checks: Rows, served: Rows) -> tuple[int, float]:
    """Where the last code came into use too late for chance, and the share that such codes have.

    Until then, their segments were given other codes. A rare code that has only just been met is
    no such case, however eagerly the queue then seeks it out: the checks must find it too.
    """
    firsts, uses = labels[served].argmax(axis=0), labels[served].sum(axis=0)
    all_so_late = (1 - firsts / len(served)) ** uses
    late = (all_so_late < _BY_CHANCE / max(len(uses), 1)) & (labels[checks].sum(axis=0) >= 2)
    if not late.any():
        return 0, 0.0
    start = int(served[firsts[late].max()])
    since = labels[checks[checks >= start]]
    return start, float(since[:, late].any(axis=1).mean())
