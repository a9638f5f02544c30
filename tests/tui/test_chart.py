import pytest

from codelearner.tui.chart import Band, Curve, Points, chart


def test_each_layer_lands_on_its_row_and_column():
    layers = [
        Band(lambda x: (60, 80), start=100),
        Curve(lambda x: 70, start=100),
        Points([(0, 50), (50, 60)]),
    ]
    assert [line.plain for line in chart(layers, 25, 7, 200, (50, 80), target=90)] == [
        " 90| target - - - - - - -",
        " 80|          ...........",
        " 70|          +++++++++++",
        " 60|     *    ...........",
        " 50|*",
        "   +---------------------",
        "    0        100      200",
    ]


@pytest.mark.parametrize("target", [None, 0.4, 50, 66.5, 100])
@pytest.mark.parametrize("y_range", [(0, 100), (99.5, 100), (0, 0), (41, 58)])
@pytest.mark.parametrize(("width", "height", "x_max"), [(12, 4, 0), (48, 8, 800), (120, 22, 1e6)])
def test_a_chart_has_the_size_asked_for_and_shows_its_range(target, y_range, width, height, x_max):
    points = Points([(0, y_range[0]), (x_max, y_range[1])])
    lines = [line.plain for line in chart([points], width, height, x_max, y_range, target)]
    assert len(lines) == height
    assert max(map(len, lines)) == width
    assert height == 4 or "".join(lines).count("*") == 2
