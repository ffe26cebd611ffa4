import random

import pytest

from gpuspec.guides.excerpt import mismatch

REAL = "module {\n  a  =  f(x.y)\n\n  b = g()\n  a = f(z)\n}\n"


@pytest.mark.parametrize("shown", [REAL, "...", "...\na = f(...)\n}", "module {\n...\n...\nb = ...\n..."])
def test_matches(shown):
    assert mismatch(shown, REAL) is None


@pytest.mark.parametrize(
    ("shown", "cause"),
    [
        ("", "goes on with `module {`"),
        ("module {\na = f(x.y)", "goes on with `b = g()`"),
        ("b = g()\n...", "has `module {` in place of `b = g()`"),
        ("...\nb = g()\n}", "has `a = f(z)` in place of `}`"),
        ("...\nb = g()\n...\na = f(x.y)\n...", "has no `a = f(x.y)`"),
        ("...\na = f(.)\n...", "has no `a = f(.)`"),
        ("module ... b = g()\n...", "in place of"),
        ("...\n}\n}", "has no `}`"),
    ],
)
def test_does_not_match(shown, cause):
    assert cause in mismatch(shown, REAL)


def test_an_excerpt_matches_until_a_line_of_it_is_changed():
    chance = random.Random(5)
    for _ in range(300):
        real = chance.choices(["a", "b (c)", "[d]*", "}"], k=chance.randint(1, 12))
        shown = [chance.choice([line, "..."]) for line in real]
        assert mismatch("\n".join(shown), "\n".join(real)) is None
        shown[chance.randrange(len(shown))] = "other"
        assert mismatch("\n".join(shown), "\n".join(real))
