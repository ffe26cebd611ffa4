import random

import pytest

from gpuspec.cases.case import PRINT_INLINE
from gpuspec.cases.generate import load_cases
from gpuspec.cases.setting import Setting
from gpuspec.mutate.fault import GENERIC
from gpuspec.mutate.listing import Listing
from gpuspec.paths import OPDEFS
from gpuspec.toolchain.embedded import Embedded

SAMPLE = b"""\
"a.outer"() <{name = "x, y = {z"}> ({
^bb0(%arg0: i32 loc("-":1:2)):
  %0:2 = "a.pair"(%arg0, %arg1, %arg2) <{on, n = 3 : i32}> : (i32, f32, i32) -> (i32, (i1) -> i1) loc("":4:5)
  "a.end"() : () -> () loc(unknown)
}) {note} : () -> () loc("-":1:1)
"""


def test_reads_each_part_of_an_op():
    listing = Listing(SAMPLE)
    outer, pair, end = listing.ops
    assert (outer.attributes, outer.first, outer.last) == ({"name": '"x, y = {z"', "note": ""}, 0, 4)
    assert (pair.results, pair.result_types) == (("%0#0", "%0#1"), ("i32", "(i1) -> i1"))
    assert (pair.attributes, pair.parents, pair.origin) == (
        {"on": "", "n": "3 : i32"},
        ("a.outer",),
        ":4:5",
    )
    assert [listing.ends_block(op) for op in (pair, end)] == [False, True]


def test_only_operands_of_one_type_are_exchanged():
    swaps = [(one, other, op.operands) for one, other, op in Listing(SAMPLE).ops[1].swaps()]
    assert swaps == [(0, 2, ("%arg2", "%arg1", "%arg0"))]


@pytest.mark.parametrize("seed", [0, 1])
def test_writing_every_op_back_changes_nothing(seed):
    _, cases = load_cases(OPDEFS, Setting())
    chosen = random.Random(seed).sample([case for case in cases if case.kind == "round-trip"], 100)
    compiler, flags = Embedded(30), (GENERIC, PRINT_INLINE)
    replies = compiler.run(flags, [case.ir.encode() for case in chosen])
    printed = [reply.output for reply in replies if getattr(reply, "ok", False)]
    listings = [Listing(text) for text in printed]
    again = compiler.run(flags, [each.edited(op.write for op in each.ops) for each in listings])
    compiler.close()
    assert len(printed) > 90
    assert [len(each.ops) for each in listings] == [text.count(b'"(') for text in printed]
    assert [reply.output for reply in again] == printed
