import errno
from pathlib import Path

import pytest
from tests.support.systems import needs_links

from askplot.core import output
from askplot.core.errors import AskplotError


@pytest.fixture
def data(tmp_path):
    (path := tmp_path / "data.csv").write_text("mine")
    return path


@needs_links
def test_an_input_is_refused_under_any_name(data, tmp_path):
    (tmp_path / "soft.html").symlink_to(data)
    (tmp_path / "hard.json").hardlink_to(data)
    for name in ("data.csv", "soft.html", "hard.json"):
        with pytest.raises(AskplotError, match="your data"):
            output.write(tmp_path / name, "new", [data])
    assert data.read_text() == "mine"


def test_a_folder_protects_its_tables_and_not_its_charts(data, tmp_path):
    with pytest.raises(AskplotError, match="your data"):
        output.write(data, "new", [tmp_path])
    for text in ("first", "second"):
        assert output.write(tmp_path / "chart.html", text, [tmp_path]).read_text() == text


def test_a_full_disk_leaves_the_earlier_file(data, tmp_path, monkeypatch):
    opened = Path.open

    class Full:
        def __enter__(self):
            return self

        def __exit__(self, *error):
            raise OSError(errno.ENOSPC, "No space left on device")

        def write(self, contents):
            pass

    def open_on_a_full_disk(path, mode="r", *more, **named):
        file = opened(path, mode, *more, **named)
        return file.close() or Full() if mode[0] in "wx" else file

    monkeypatch.setattr(Path, "open", open_on_a_full_disk)
    with pytest.raises(AskplotError, match="No space left"):
        output.write(data, "new")
    assert (data.read_text(), list(tmp_path.iterdir())) == ("mine", [data])


@needs_links
def test_a_link_and_the_permissions_survive(data, tmp_path):
    data.chmod(0o600)
    (link := tmp_path / "link.csv").symlink_to(data)
    output.write(link, "new")
    assert (link.is_symlink(), data.read_text(), data.stat().st_mode & 0o777) == (True, "new", 0o600)
