def outline(project):
    return [(depth, code.name, code.key) for depth, code in project.codebook.outline()]


async def test_definitions_and_examples_are_one_key_away(app, make_project):
    project = make_project()
    project.define_code("timing", "How long things took.")
    project.label(7, "timing")
    async with app(project) as coder:
        await coder.press("C")
        assert "How long things took." in coder.text
        assert project.corpus.segment(7).text in coder.text


async def test_every_edit_is_made_and_undone(app, make_project):
    project = make_project(coded=20)
    before, labels = outline(project), project.labels()
    async with app(project) as coder:
        await coder.press("C", "2", "R", "ctrl+u", ["place"], "enter", "D", ["rooms"], "enter")
        await coder.press("K", "p", "enter", "G", ["tim"], "enter", "3", "M", ["pla"], "enter")
        assert outline(project) == [(0, "timing", "1"), (1, "place", "p")]
        assert set(project.labels().values()) == {("timing",), ("place",)}
        await coder.press("X")
        assert "place (retired)" in coder.text
        await coder.press(*["backspace"] * 7)
        assert "not on the codebook" in coder.text
    assert (outline(project), project.labels()) == (before, labels)


async def test_a_split_brings_its_segments_back(app, make_project):
    project = make_project()
    project.label_all([4, 9], "venue")
    async with app(project) as coder:
        await coder.press("C", "2", "S", ["room; food"], "enter", "escape")
        assert "recoding a split, 2 to go" in coder.text and "coded as: venue" in coder.text
        await coder.press("4", "5")
    assert project.labels() == {4: ("room",), 9: ("food",)}


async def test_a_codebook_is_saved_and_loaded(app, make_project, tmp_path):
    first, second, path = make_project(), make_project(codes=[]), str(tmp_path / "codes.csv")
    async with app(first) as coder:
        await coder.press("C", "W", [path], "enter")
    async with app(second) as coder:
        await coder.press("C", "L", [path + "x.csv"], "enter")
        assert "x.csv" in coder.stack.message
        await coder.press("ctrl+u", [path], "enter")
    assert outline(second) == outline(first)
