import kills


def test_a_few_kills_lose_nothing(tmp_path):
    assert kills.run(tmp_path, 15).total() == 15
