from dataclasses import replace

import pytest
from rich.cells import cell_len

from codelearner.tui.forecast_text import full_view, panel


def text_of(lines):
    return "\n".join(line.plain for line in lines)


@pytest.fixture
def status(make_project):
    return make_project(size=600, coded=120).retrain()


def test_every_verdict_fits_every_size(status, make_project):
    early, finished = make_project(coded=5).retrain(), make_project(size=40, coded=40).retrain()
    aims = [(0.5,), (status.accuracy.value,), (status.accuracy.value + 0.02,), (1, 200), (1, 50)]
    cases = [(s, s.plan(*aim)) for s in (status, early, finished) for aim in aims]
    cases += [(None, None), (status, status.plan(0.8, measure="kappa"))]
    assert len({plan.verdict for _, plan in cases if plan}) == 4
    for shown, plan in cases:
        for width, height, pace in [
            (20, 1, 3),
            (45, 4, None),
            (60, 5, 3),
            (78, 8, 3),
            (200, 20, 9),
        ]:
            lines = text_of(panel(shown, plan, pace, width, height)).split("\n")
            assert len(lines) == height
            assert not plan or plan.verdict.upper() in "".join(lines)
            lines += text_of(full_view(shown, plan, pace, width, height)).split("\n")
            assert all(len(line) <= width and line.isascii() for line in lines)


def test_the_panel_at_80_by_24_has_the_chart_and_the_figures(status):
    text = text_of(panel(status, status.plan(status.accuracy.value + 0.01, 600), 4, 78, 8))
    for part in ("*", "+++", "- -", "now ", "kappa", "commonest", "more labels", "by hand: 30 min"):
        assert part in text


def test_the_full_view_has_the_fits_the_codes_and_the_warnings(status):
    warned = replace(status, warnings=("The coders agree on only 60%.",))
    text = text_of(full_view(warned, warned.plan(), None, 80, 24))
    assert f"a={100 * status.plain_fit.a:.3g} b={100 * status.plain_fit.b:.3g}" in text
    for part in ("power", "exponential", "precision", "venue", "Warning: The coders agree"):
        assert part in text


def test_code_names_stay_text(status):
    name = "[/b]\x1b[2J" + "会場" * 40
    codes = (replace(status.codes[0], name=name),)
    confusions = (replace(status.confusions[0], first=name),)
    odd = replace(status, commonest=name, codes=codes, confusions=confusions)
    text = text_of(full_view(odd, odd.plan(1, 200), 3, 60, 24))
    assert "[/b]" in text
    assert "\x1b" not in text
    assert max(map(cell_len, text.split("\n"))) <= 60
