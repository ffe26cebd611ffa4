from itertools import pairwise
from types import SimpleNamespace

from hypothesis import given, settings
from hypothesis import strategies as st

from gpuspec.run.pool import _MOST_IN_A_BATCH, _batches


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.tuples(st.booleans(), st.booleans(), st.integers(1, 300)), max_size=8), st.integers(1, 8))
def test_each_case_is_in_one_batch_and_a_program_is_split_only_by_a_full_one(programs, workers):
    text = "// stage s\n// RUN: %opt\n// END.\n"
    cases = [
        SimpleNamespace(id=(number, copy), text=f"{text}{number}", route="r" * routed, data=executed)
        for number, (executed, routed, copies) in enumerate(programs)
        for copy in range(copies)
    ]
    batches = _batches(cases, workers)
    assert sorted(case.id for batch in batches for case in batch) == [case.id for case in cases]
    assert all(0 < len(batch) <= _MOST_IN_A_BATCH for batch in batches)
    assert all(a[-1].text != b[0].text or len(a) == _MOST_IN_A_BATCH for a, b in pairwise(batches))
