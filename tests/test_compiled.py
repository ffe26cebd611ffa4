import jinja2
import pytest

from gpuspec import compiled
from gpuspec.compiled import Templates


@pytest.fixture
def templates(tmp_path, monkeypatch):
    monkeypatch.setenv("GPUSPEC_CACHE", str(tmp_path / "cache"))

    def configured(**options):
        (source := tmp_path / "source.py").write_text(repr(options))
        return Templates(jinja2.Environment(**options), str(source))

    return configured


def test_a_text_is_compiled_once_and_again_when_the_options_change(templates, monkeypatch):
    text = "{% if 1 %}\n{{ x }}{% endif %}"
    assert templates()[text].render(x=1) == "\n1"
    assert templates(trim_blocks=True)[text].render(x=1) == "1"
    monkeypatch.delattr(jinja2.Environment, "compile")
    assert templates(trim_blocks=True)[text].render(x=2) == "2"


def test_texts_that_share_a_slot_keep_their_own_meanings(templates, monkeypatch):
    monkeypatch.setattr(compiled, "_SLOTS", 1)
    for name in "aba":
        assert templates()[f"{{{{ {name} }}}}"].render(a="a", b="b") == name
        assert templates().free_names(f"{{% for i in {name} %}}{{{{ i }}}}{{% endfor %}}") == {name}
