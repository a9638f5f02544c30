"""Which checks still speak for the segments that are left."""

import numpy as np

from codelearner.core.arrays import Flags, Rows
from codelearner.core.forecast.plan import FEWEST_CHECKS
from codelearner.core.snapshot import Snapshot
from codelearner.core.store.events import Draw

_BY_CHANCE = 0.01
"""How often an unchanged codebook may be taken for one that gained a code."""


def vouching(snapshot: Snapshot) -> tuple[Flags, Flags]:
    """The checks to rely on, and the labels picked for their uncertainty that may help them."""
    checks = np.flatnonzero(snapshot.checks)
    read = snapshot.rows[snapshot.draws == Draw.FILE]
    if len(read) and snapshot.left:
        # Nothing is left of the part that has been read, and files are seldom alike throughout.
        checks = _from(checks, snapshot.rows[checks], int(read.max()))
    since = _last_new_code(snapshot.blind[checks])
    start = int(checks[since]) if since else 0
    positions = np.arange(len(snapshot.rows))
    picked = (snapshot.draws == Draw.UNCERTAINTY) & (positions >= start)
    return np.isin(positions, _from(checks, checks, start)), picked


def _from(checks: Rows, keys: Rows, least: int) -> Rows:
    """The checks whose key is at least this, or else the fewest that will do, nearest first."""
    return checks[keys >= min(least, np.sort(keys)[-FEWEST_CHECKS:][0])]


def _last_new_code(labels: Flags) -> int:
    """Where a code came into use too late for chance, or 0. Before it, its segments got others."""
    firsts, uses = labels.argmax(axis=0), labels.sum(axis=0)
    all_so_late = (1 - firsts / len(labels)) ** uses
    return int(firsts[all_so_late < _BY_CHANCE / max(labels.shape[1], 1)].max(initial=0))
