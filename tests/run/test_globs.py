"""The short cuts that spare a regular expression agree with it."""

from hypothesis import example, given, settings
from hypothesis import strategies as st

from gpuspec.run.expectations import _any_match, _compiled, matches, may_match

globs = st.lists(st.sampled_from([*"ab/*(|)", "(a|b)", "(a|)", "(a*|b/)", "(a)"]), max_size=5).map("".join)
words = st.lists(st.sampled_from([*"ab(|)", "(a)"]), min_size=1, max_size=2).map("".join)
ids = st.lists(words, min_size=2, max_size=3).map("/".join)


@settings(derandomize=True, max_examples=1500, deadline=None)
@given(globs, st.lists(ids, max_size=12))
@example("(a|b)/(a|b)", ["b/a"])
@example("(a)/b", ["(a)/b", "a/b"])
@example("((a|b)/a", ["(b/a"])
def test_a_glob_matches_the_same_ids_by_every_path(glob, names):
    truth = [name for name in names if _compiled((glob,)).fullmatch(name)]
    assert [name for name in names if matches((glob,), name)] == truth
    assert _any_match(glob, sorted(names)) == bool(truth)
    assert all(may_match((glob,), name.partition("/")[0]) for name in truth)


def test_choices_rule_out_other_subjects_and_are_not_multiplied_out():
    assert not may_match(("gpu.(alloc|mem*)/lowering",), "gpu.shuffle")
    assert not may_match(("(a|b)" * 200,), "gpu.shuffle")
