"""The page's three charts. None depends on colour, so each survives a black-and-white print."""

import numpy as np

from codelearner.core.names import counted
from codelearner.core.results.report import Report
from codelearner.core.results.svg import (
    LETTER,
    WIDTH,
    Point,
    box,
    dot,
    elided,
    figure,
    label,
    line,
    span,
    ticks,
)

_MOST_BARS, _MOST_CONFUSED, _LONGEST_NAME = 40, 24, 30


def learning_curve(report: Report) -> str:
    learning, left, right, top, bottom = report.learning, 56, WIDTH - 24, 12, 280
    sizes = ticks(learning.forecast[-1][0])

    def at(size: float, share: float) -> Point:
        share = min(max(share, 0), 1)
        return left + (right - left) * size / sizes[-1], bottom - (bottom - top) * share

    shapes = [label((left + right) / 2, bottom + 36, "Labels")]
    shapes += [label(12, (top + bottom) / 2, "Agreement with the coder", turn=-90)]
    shapes += [label(at(size, 0)[0], bottom + 14, f"{size:,.0f}") for size in sizes]
    for share in ticks(1):
        shapes += [line([at(0, share), at(sizes[-1], share)], "rule")]
        shapes += [label(left - 6, at(0, share)[1], f"{share:.0%}", "end")]
    ahead, target = learning.forecast, learning.target_accuracy
    edge = [at(size, x.low) for size, x in ahead] + [at(size, x.high) for size, x in ahead[::-1]]
    shapes += [line(edge, "band"), line((at(size, x.value) for size, x in ahead), "forecast")]
    shapes += [line([at(0, target), at(sizes[-1], target)], "target")]
    shapes += [label(left + 6, at(0, target)[1] + (9 if target > 0.95 else -9), "target", "start")]
    if fit := learning.log_inverse:
        steps = np.expm1(np.linspace(0, np.log1p(ahead[-1][0]), 120))
        shapes += [line(map(at, steps, fit(steps)), "fit")]
    shapes += [dot(*at(size, share)) for size, share in learning.curve]
    caption = (
        "Dots: accuracy on held-out labels, by the number of labels trained on. Solid line: the "
        "forecast for the segments left, in its 95% band. Dotted line: the plain log-inverse fit."
    )
    return figure(shapes, bottom + 48, "Learning curve", caption)


def prevalence_chart(report: Report) -> str:
    shares = sorted(report.prevalence.shares.items(), key=lambda item: -item[1].value)
    drawn, row = shares[:_MOST_BARS], 22
    marks = ticks(max(0.01, *(share.high for _, share in drawn)))
    left, bottom = _room_for([name for name, _ in drawn]), row * len(drawn) + 4
    scale = (WIDTH - 24 - left) / marks[-1]
    shapes = []
    for mark in marks:
        x = left + scale * mark
        shapes += [line([(x, 0), (x, bottom)], "rule"), label(x, bottom + 12, f"{100 * mark:g}%")]
    for index, (name, share) in enumerate(drawn):
        y, low, high = row * (index + 0.5), left + scale * share.low, left + scale * share.high
        shapes += [label(left - 8, y, elided(name, _LONGEST_NAME), "end")]
        shapes += [box(left, y - 7, scale * share.value, 14, "bar")]
        if high > low:
            shapes += [line([(low, y), (high, y)], "whisker")]
            shapes += [line([(x, y - 4), (x, y + 4)], "whisker") for x in (low, high)]
    exact = report.prevalence.coded == report.prevalence.segments
    caption = f"Each code's share of all segments{'' if exact else ', with its 95% interval'}."
    return figure(shapes, bottom + 24, "Prevalence", caption + _cut(len(drawn), len(shares)))


def confusion_matrix(report: Report) -> str:
    attempt = report.validated
    found = attempt.figures if attempt else report.held_out
    assert found
    codes = found.by_code
    if not codes:
        return ""
    kept = sorted(sorted(range(len(codes)), key=lambda i: -codes[i].by_coder)[:_MOST_CONFUSED])
    names = [elided(codes[index].name, _LONGEST_NAME) for index in kept]
    left = _room_for(names) + 20
    top, side = left, min(44, (WIDTH - left - 2) / len(kept))
    middle = side * len(kept) / 2
    shapes = [label(8, top + middle, "Coder", "middle axis", -90)]
    shapes += [label(left + middle, 8, "Machine", "middle axis")]
    for down, (own, name) in enumerate(zip(kept, names, strict=True)):
        y = top + side * down
        shapes += [label(left - 8, y + side / 2, name, "end")]
        shapes += [label(left + side * (down + 0.5), top - 8, name, "start", -90)]
        for across, guess in enumerate(kept):
            x, count = left + side * across, found.confusion[own][guess]
            shade = count / max(codes[own].by_coder, 1)
            shapes += [box(x, y, side, side, "cell", shade)]
            if count:
                style = "middle" + " light" * (shade > 0.6) + " small" * (side < 30)
                shapes += [label(x + side / 2, y + side / 2, str(count), style)]
    caption = (
        f"The {counted(found.segments, 'segment')} of validation attempt {attempt.number}"
        if attempt
        else f"The {found.segments:,} checks"
    ) + ", shaded by their share of the coder's code."
    if found.sets:
        caption += " Off the diagonal, the machine missed the row's code and added the column's."
    caption += _cut(len(kept), len(codes))
    return figure(shapes, top + 2 * middle + 2, "Confusion matrix", caption)


def _room_for(names: list[str]) -> int:
    return LETTER * min(max(map(span, names)), _LONGEST_NAME) + 16


def _cut(drawn: int, codes: int) -> str:
    return f" Only the {drawn} commonest of {codes} codes are drawn." if drawn < codes else ""
