from codelearner.core.store.events import Draw


def holding(project, word):
    return [row for row in range(300) if word in project.corpus.segment(row).text]


async def test_search_and_recode_one(app, make_project):
    project = make_project()
    rows = holding(project, "parking")
    async with app(project) as coder:
        waiting = coder.row
        await coder.press("/", ["PARKING"], "down", "enter", "2", "enter", "3", "escape")
        assert coder.row == waiting
    assert project.labels() == {rows[1]: ("tutor",)}
    assert not project.snapshot().checks.any()


async def test_all_matches_are_coded_as_one_action_that_spares_labels(app, make_project):
    project = make_project()
    first, *rest = holding(project, "parking")
    project.label(first, "tutor")
    async with app(project) as coder:
        await coder.press("/", ["parking"], "ctrl+e", "2", "enter")
        assert len(project.labels()) == 1
        await coder.press("ctrl+e", "2", "y", "enter", "escape")
        assert project.labels() == {first: ("tutor",), **dict.fromkeys(rest, ("venue",))}
        assert project.ledger.decisions[rest[0]].draw == Draw.BULK
        await coder.press("backspace")
    assert len(project.labels()) == 1


async def test_filters_by_flag_and_code(app, make_project):
    project = make_project()
    project.flag(5)
    project.label(8, "tutor")
    async with app(project) as coder:
        await coder.press("/", "tab", ["flag"], "enter")
        assert coder.stack.top.rows.all() == [5]
        await coder.press("tab", ["tutor"], "enter")
        assert coder.stack.top.rows.all() == [8]


async def test_review_likeness_and_a_new_code_ask_the_model(app, make_project):
    project = make_project(coded=80)
    slip = next(row for row in holding(project, "parking") if project.gold[row] == "venue")
    project.label(slip, "tutor")
    async with app(project, trainer=True) as coder:
        await coder.press("W")
        await coder.until(lambda: coder.stack.top.rows.all())
        rows = coder.stack.top.rows.all()
        assert slip in rows[:15]
        await coder.press("enter", *" " * rows.index(slip))
        assert "coded as: tutor\nthe machine would say: venue" in coder.text
        await coder.press("2", "escape", "escape")
        assert project.labels()[slip] == ("venue",)

        await coder.press("+", ["parking"], "enter", "N")
        await coder.until(lambda: coder.stack.top.rows.all())
        nearest = coder.stack.top.rows.current
        assert nearest in holding(project, "parking") and nearest in project.labels()

        await coder.press("escape", "L")
        await coder.until(lambda: coder.stack.top.rows.all())
        assert coder.stack.screens[0].row not in coder.stack.top.rows.all()
