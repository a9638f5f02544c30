import pytest

from codelearner.core.corpus.read import read


@pytest.fixture
def read_file(tmp_path):
    """Saves text or bytes under a name, and reads them back: the header, then the rows."""

    def save_and_read(content, name="answers.csv", **options):
        data = content.encode() if isinstance(content, str) else content
        (tmp_path / name).write_bytes(data)
        table = read([tmp_path / name], **options)
        return [list(table.columns), *table.rows]

    return save_and_read
