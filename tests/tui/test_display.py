import unicodedata

from hypothesis import given, settings
from hypothesis import strategies as st

from codelearner.tui import lines
from codelearner.tui.display import shown

TEXTS = st.text(st.sampled_from("ab \n\t\x1b\x9b\x00[/]日😀\u0301\u202eש") | st.characters())


def test_control_characters_are_spelled_out():
    assert shown("a\x1b[2J\r\nb\tc") == "a\\x1b[2J\nb c"


@settings(derandomize=True, deadline=None)
@given(TEXTS, st.integers(4, 30))
def test_lines_fit_and_hold_no_control_character(text, width):
    for line in [lines.line(text, width=width), *lines.wrapped(text, width, most=3)]:
        assert line.cell_len <= width
        assert "Cc" not in map(unicodedata.category, line.plain)
