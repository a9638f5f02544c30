import random

import pytest

from codelearner.core import Project


@pytest.mark.parametrize("seed", range(8))
def test_codes_given_at_random_to_one_text_never_look_learned(tmp_path, write_csv, seed):
    source, rng = write_csv([["text"], *[["fine"]] * 400]), random.Random(seed)
    project = Project.create(tmp_path / "p", source, codes=["a", "b"], encoder="off")
    for code in rng.sample(["a", "b"] * 100, 200):
        project.label(project.next_segment().row, code)
    assert project.retrain().accuracy.value < 0.62
