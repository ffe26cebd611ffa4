import pytest

from gpuspec.errors import BadInput
from gpuspec.output import MANIFEST, write_tree


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file() and file.name != MANIFEST)
    return {str(file.relative_to(folder)): file.read_bytes() for file in files}


def test_only_its_own_files_are_replaced_or_removed(tmp_path):
    write_tree(tmp_path, {"a/old": b"1", "edited": b"1", "same": b"1"})
    (tmp_path / "theirs").write_bytes(b"mine")
    (tmp_path / "edited").write_bytes(b"mine")
    write_tree(tmp_path, {"same": b"2"})
    assert contents(tmp_path) == {"theirs": b"mine", "edited": b"mine", "same": b"2"}
    assert not (tmp_path / "a").exists()


@pytest.mark.parametrize("name", ["theirs", "edited", "../outside", "link/outside", "dangling"])
def test_nothing_is_written_if_one_file_may_not_be(tmp_path, name):
    folder = tmp_path / "out"
    write_tree(folder, {"edited": b"1"})
    for own in ("theirs", "edited"):
        (folder / own).write_bytes(b"mine")
    (folder / "link").symlink_to(tmp_path)
    (folder / "dangling").symlink_to(tmp_path / "outside")
    with pytest.raises(BadInput):
        write_tree(folder, {"new": b"2", name: b"2"})
    assert contents(folder) == {"theirs": b"mine", "edited": b"mine"}
    assert not (tmp_path / "outside").exists()
