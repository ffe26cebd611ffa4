from concurrent.futures import ThreadPoolExecutor

import pytest

from gpuspec.errors import CouldNotRun
from gpuspec.toolchain import install


@pytest.fixture
def fetches(tmp_path, monkeypatch):
    """Stands in for conda-forge. The package `broken` fails halfway, the first time."""
    calls = []

    def fetch(specs, folder):
        calls.append(specs)
        folder.mkdir()
        (folder / f"try{len(calls)}").touch()
        if calls == [["broken"]]:
            raise OSError("No space left on device")

    monkeypatch.setenv("GPUSPEC_CACHE", str(tmp_path))
    monkeypatch.setattr(install, "_fetch", fetch)
    return calls


def test_real_packages_are_installed():
    assert (install.prefix(["mesa-lavapipe", "libvulkan-loader"]) / "lib/libvulkan.so.1").exists()


def test_runs_at_once_fetch_once(fetches):
    with ThreadPoolExecutor(4) as pool:
        folders = set(pool.map(install.prefix, [["a", "b"]] * 8))
    assert (len(folders), fetches) == (1, [["a", "b"]])


def test_the_folder_depends_on_the_packages_and_not_their_order(fetches):
    assert install.prefix(["a", "b"]) == install.prefix(["b", "a"]) != install.prefix(["a", "b=2"])


def test_a_failed_install_is_named_and_then_done_afresh(fetches):
    with pytest.raises(CouldNotRun, match="broken from conda-forge: No space left"):
        install.prefix(["broken"])
    assert [file.name for file in install.prefix(["broken"]).glob("try*")] == ["try2"]
