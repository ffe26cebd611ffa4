import pytest

from gpuspec.errors import BadInput
from gpuspec.gate.drift import drift
from gpuspec.gate.importing import import_dialect
from gpuspec.spec.load import load

# An edit to the dialect, the line at which it is reported, and words of the report.
CHANGES = [
    (
        "[I32, F32]>:$top",
        "[I32, F32, F16]>:$top",
        "spin.yaml:11",
        ["top.is", 'Word ("32-bit', "or 16-bit float"],
    ),
    ("Optional<Index>", "Variadic<Index>", "spin.yaml:12", ["turns.count", "optional", "variadic"]),
    ("Optional<Index>", "Optional<I64>", "spin.yaml:12", ["turns.is", "Index", "I64"]),
    ("(ins AnyTypeOf", "(ins Index:$first, AnyTypeOf", "spin.yaml:9", ["operands.first", "none", "Index"]),
    (
        "AnyTypeOf<[I32, F32]>:$top, Optional<Index>:$turns",
        "Optional<Index>:$turns, AnyTypeOf<[I32, F32]>:$top",
        "spin.yaml:9",
        ["order top, turns", "order turns, top"],
    ),
    ("$spun, Index)", "$spun, I1)", "spin.yaml:15", ["results.count.is", "Index", "I1"]),
    ("Way::Upward", "Way::Down", "spin.yaml:18", ["way.default", "up>", "has down"]),
    ("UnitAttr:$fast", "UnitAttr:$fast, I32Attr:$by", "spin.yaml:16", ["attributes.by", "I32Attr"]),
    (
        "UnitAttr:$fast",
        "UnitAttr:$fast, UnitAttr:$note",
        "spin.yaml:19",
        ["note.discardable", "true", "false"],
    ),
    ("AnyRegion", "SizedRegion<1>", "spin.yaml:21", ["body.is", "AnyRegion", "region with 1 blocks"]),
    ("[Pure, ", "[", "spin.yaml:22", ["traits", "the definition has Pure, and TableGen does not"]),
    ("[Pure, ", '[Pure, HasParent<"PenOp">, ', "spin.yaml:22", ["HasParent<toy.pen>"]),
    ("`,` $turns", "`by` $turns", "spin.yaml:6", ["assembly_format", "`,`", "`by`"]),
    ('"down">', '"down">, I32EnumAttrCase<"Out", 2, "out">', "way.yaml:5", ["enums.Way.out"]),
    ('"unsigned":$size', '"bool":$size', "box.yaml:5", ["size.type", "integer", "bool"]),
    ('"4u"', '"8u"', "unspin.yaml:5", ["most.default", "has 4", "has 8"]),
    (
        'Option<"most", "most", "unsigned", "4u"',
        'Option<"most", "most", "bool", "4u"',
        "unspin.yaml:5",
        ["type"],
    ),
    (
        "def Toy_PenOp",
        'def New : Op<Toy, "new">;\ndef Toy_PenOp',
        "tablegen/toy.yaml:3",
        ["toy.new", "this op"],
    ),
]
REMOVALS = [
    (", UnitAttr:$fast", "", "spin.yaml:17", ["attributes.fast", "this attribute"]),
    (', I32EnumAttrCase<"Down", 1, "down">', "", "way.yaml:5", ["enums.Way.down"]),
    ('"toy-unspin"', '"other"', "unspin.yaml:1", ["toy-unspin", "this pass"]),
]


def test_spelling_alone_is_no_difference(toy):
    assert drift(load(toy.opdefs), toy.checkout, whole=True) == []


@pytest.mark.parametrize(("old", "new", "line", "words"), CHANGES + REMOVALS)
def test_each_difference_names_its_line_and_both_values(toy, old, new, line, words):
    toy.edit(old, new)
    (mistake,) = drift(load(toy.opdefs), toy.checkout, whole=True)
    assert str(mistake.place).endswith(line)
    assert all(word in mistake.cause for word in words), mistake


def test_named_subjects_leave_out_what_has_no_definition(toy):
    toy.edit(*CHANGES[-1][:2])
    assert drift(load(toy.opdefs, ["toy.spin"]), toy.checkout, whole=False) == []


def test_a_folder_without_the_dialect_and_a_broken_file_are_refused(toy, tmp_path):
    with pytest.raises(BadInput, match=r"has no Toy\.td"):
        drift(load(toy.opdefs), tmp_path, whole=True)
    toy.edit("def Toy_PenOp :", "def Toy_PenOp ::")
    with pytest.raises(BadInput, match=r"Toy\.td:12:"):
        drift(load(toy.opdefs), toy.checkout, whole=True)


@pytest.mark.parametrize(("old", "new"), [change[:2] for change in CHANGES])
def test_import_mends_each_difference_and_keeps_prose_and_comments(toy, old, new):
    toy.edit(old, new)
    said = list(import_dialect(toy.opdefs, toy.checkout, ()))
    assert said and not any("left for you" in line for line in said), said
    assert list(import_dialect(toy.opdefs, toy.checkout, ())) == []
    for file in toy.opdefs.rglob("*.yaml"):
        assert "upstream" not in file.read_text()
        file.write_text(file.read_text().replace("TODO", "Written."))
    assert drift(load(toy.opdefs, ["toy.spin", "toy.way"]), toy.checkout, whole=True) == []
    spin = (toy.opdefs / "toy/spin.yaml").read_text()
    for kept in (
        "# A comment at the top.",
        "# A comment above",
        "# A comment beside",
        '"How often, at most."',
    ):
        assert kept in spin
    assert "syntax: True\n" in spin


@pytest.mark.parametrize(("old", "new"), [change[:2] for change in REMOVALS])
def test_import_deletes_no_prose(toy, old, new):
    toy.edit(old, new)
    before = {file: file.read_bytes() for file in toy.opdefs.rglob("*.yaml")}
    (line,) = import_dialect(toy.opdefs, toy.checkout, ())
    assert line.startswith("left for you")
    assert {file: file.read_bytes() for file in toy.opdefs.rglob("*.yaml")} == before


def test_import_overrides_a_part_in_the_heir(toy):
    part, spin = toy.opdefs / "toy/parts/top.yaml", toy.opdefs / "toy/spin.yaml"
    top = "  top: {is: Word, type: i32, doc: What spins.}\n"
    part.write_text(f"operands:\n{top}")
    spin.write_text(spin.read_text().replace(top, "").replace("extends: toy", "extends: [toy, top]"))
    toy.edit("AnyTypeOf<[I32, F32]>:$top, Optional<Index>:$turns", "Optional<Index>:$turns, Index:$top")
    assert list(import_dialect(toy.opdefs, toy.checkout, ())) == ["updated toy/spin.yaml"]
    operands = load(toy.opdefs).definitions["toy.spin"].operands
    assert [(name, value.constraint, value.doc[:4]) for name, value in operands.items()] == [
        ("turns", "Index", "How "),
        ("top", "Index", "What"),
    ]
    assert part.read_text() == f"operands:\n{top}"


def test_import_writes_nothing_while_a_file_is_unreadable(toy):
    (toy.opdefs / "toy/spin.yaml").write_text("name: [")
    with pytest.raises(BadInput, match=r"spin\.yaml"):
        list(import_dialect(toy.opdefs, toy.checkout, ()))
    assert len(list((toy.opdefs / "toy").glob("*.yaml"))) == 4


def test_import_keeps_a_byte_order_mark_and_line_ends(toy):
    file = toy.opdefs / "toy/spin.yaml"
    saved = b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n")
    file.write_bytes(saved)
    toy.edit("`,` $turns", "`by` $turns")
    assert list(import_dialect(toy.opdefs, toy.checkout, ())) == ["updated toy/spin.yaml"]
    assert len(set(file.read_bytes().split(b"\n")) - set(saved.split(b"\n"))) == 1
