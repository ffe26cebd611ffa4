import subprocess
import textwrap
from pathlib import Path

import llvm
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gpuspec.cases.patterns import directives, readable
from gpuspec.toolchain.checker import check

FILECHECK = Path(next(iter(llvm.__path__))) / "bin" / "FileCheck"


def verdicts(folder, pattern, output):
    """Those of the in-process FileCheck and of LLVM's."""
    test = "".join(f"// {line}\n" for line in directives("EXPECT", pattern))
    (folder / "test").write_text(test)
    command = [FILECHECK, folder / "test", "--check-prefix=EXPECT"]
    status = subprocess.run(command, input=output.encode(), capture_output=True).returncode
    assert status in (0, 1), test
    return check(test, "EXPECT", output.encode()).ok, status == 0


@pytest.mark.parametrize(
    ("pattern", "output", "matches"),
    [
        ("%a = one\ntwo %a", "%1 = one\ntwo %1\n", True),
        ("%a = one\ntwo %a", "%1 = one\ntwo %12\n", False),
        ("%a = one\n%b = one\nsub %a, %b", "%1 = one\n%2 = one\nsub %2, %1\n", False),
        ("add %a, %a", "add %1, %2\n", False),
        ("op : i1", "op : i16\n", False),
        ("op ... end", "op %1, %2 end\n", True),
        ("op .. end", "op %1, %2 end\n", False),
        ("op ... end", "op\nend\n", False),
        ("op$", "op uniform\n", False),
        ("two\none", "one\ntwo\n", False),
        ("one\nnot gap\ntwo", "one\ngap\ntwo\n", False),
        ("not gap\none gap", "one gap\n", True),
        ("one\nnot gap", "one\ngap\n", False),
        ("not gpu.return", "gpu.returned\n", True),
        ("not gpu.return", "gpu.return\n", False),
        ('printf "%d" %a', 'printf "%d" %1\n', True),
        ("load %m[%i] {%j} [[1]] {{a}}", "load %1[%2] {%3} [[1]] {{a}}\n", True),
    ],
)
def test_what_a_pattern_means(tmp_path, pattern, output, matches):
    assert verdicts(tmp_path, pattern, output) == (matches, matches)


def test_a_complaint_shows_the_pattern_as_it_was_written():
    pattern = "%a = load %m[%_] ... end$\nnot gap\nstore %a, [[1]] .. i32"
    test = "".join(f"// {line}\n" for line in directives("EXPECT", pattern))
    said = readable(check(test, "EXPECT", b"{{.*}}").errors)
    assert said.partition("Expected:\n")[2] == textwrap.indent(pattern, "  ") + "\nActual:\n{{.*}}"


TOKENS = st.sampled_from([*"[]{}()<>*+?|\\^:,#@-", " ", "x", "i32", "%a ", "%b,", "[%a]", "{%b}", "[[", "}}"])


@settings(derandomize=True, deadline=None, max_examples=120)
@given(tokens=st.lists(TOKENS, max_size=8), changed=st.lists(TOKENS, max_size=2))
def test_both_filechecks_agree_and_text_matches_itself(tmp_path_factory, tokens, changed):
    folder, text = tmp_path_factory.getbasetemp(), "op " + "".join(tokens)
    assert verdicts(folder, text, text + "\n") == (True, True)
    ours, theirs = verdicts(folder, text, "op " + "".join(tokens[:3] + changed + tokens[4:]) + "\n")
    assert ours == theirs
