"""Results as JUnit XML."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

from gpuspec.device.results import write_whole
from gpuspec.device.verdict import FAILING, Result, Status

from .summary import printable, reproducer

_TAGS = {
    **dict.fromkeys(FAILING, "failure"),
    **dict.fromkeys(("known", "unsupported"), "skipped"),
    "error": "error",
}


def remark(text: str, about: str, status: Status) -> Result:
    """A fault of the run as a whole. It is no case, so it has no digest and no reproducer."""
    return Result(text, about, "execution", "", status=status, detail=text)


def write_junit(
    path: Path, results: Sequence[Result], command: Sequence[str] = (), stale: Sequence[object] = ()
) -> None:
    """`command` is the start of a command line that would run the cases again."""
    listed = [*results, *(remark(str(glob), "backend file", "fail") for glob in stale)]
    root = Element("testsuites", name="gpuspec")
    for subject, group in groupby(sorted(listed, key=lambda r: (r.subject, r.id)), lambda r: r.subject):
        suite, tags = SubElement(root, "testsuite", name=subject), Counter[str]()
        for result in group:
            case = SubElement(suite, "testcase", classname=subject, name=result.id)
            if tag := _TAGS.get(result.status):
                message = " ".join(filter(None, [result.status, result.stage, result.waiver]))
                repeatable = command and result.digest and tag != "skipped"
                again = f"\nReproduce: {reproducer(result, command)}" if repeatable else ""
                SubElement(case, tag, message=message).text = printable(result.detail + again)
                tags[tag] += 1
        counts = {"failures": tags["failure"], "errors": tags["error"], "skipped": tags["skipped"]}
        suite.attrib |= {name: str(count) for name, count in {"tests": len(suite), **counts}.items()}
    write_whole(path, tostring(root, encoding="utf-8", xml_declaration=True))
