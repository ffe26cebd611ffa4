import pytest

from gpuspec.gate import outputs

CODE = "x" * 300


def test_names_spaces_and_timings_are_no_difference():
    assert outputs.same(b"%0 = a.b  x {TimeInMs = 2}", b"%id = a.b x {TimeInMs = 11}")
    assert not outputs.same(b"%0 = a.b x {O = 2}", b"%0 = a.b x {O = 3}")


@pytest.mark.parametrize(
    ("before", "after", "cause"),
    [
        ("%0 = a.b", "%0 = a.c", "loses a.b; gains a.c"),
        ("a.b { X}", "a.b {X}", "only the spacing differs"),
        ("a.a\n%0 = a.b 1", "a.a\n%0 = a.b 2", "other numbers, or another order, at a.b"),
        (f'a.b "{CODE} one"', f'a.b "{CODE} two"', "the code in a binary differs"),
    ],
)
def test_causes(before, after, cause):
    assert outputs.cause(before.encode(), after.encode()) == cause


def test_a_long_line_is_shown_where_it_differs():
    old, new = outputs.diff(*(f"{CODE} {word} {CODE}".encode() for word in ("one", "two"))).splitlines()
    assert " one " in old and " two " in new and len(old) < len(CODE)
