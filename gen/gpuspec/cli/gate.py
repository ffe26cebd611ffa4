import json as json_module
from pathlib import Path
from typing import Annotated

import typer

from gpuspec.device.results import CONFORMS, COULD_NOT_RUN, DOES_NOT_CONFORM, superseding, write_whole
from gpuspec.gate.findings import Finding, acknowledged, groups, read_acknowledgements
from gpuspec.gate.revision import Revision
from gpuspec.paths import OPDEFS
from gpuspec.run.devices import opening
from gpuspec.run.selection import Selection
from gpuspec.spec.mistakes import Place

from . import _options as options


def command(
    base: Annotated[str, typer.Option(metavar="REF", help="The commit to compare the working tree with.")],
    backend: options.BackendName = "default",
    opt: options.Opt = None,
    base_backend: Annotated[
        str | None, typer.Option(metavar="NAME|FILE", help="The base's backend, if it has another.")
    ] = None,
    base_opt: Annotated[
        str | None, typer.Option(metavar="PATH", help="The base's mlir-opt, if it has another.")
    ] = None,
    tablegen: Annotated[
        Path | None, typer.Option(metavar="INCLUDE_DIR", help="Compare the head with TableGen too.")
    ] = None,
    kinds: options.Kinds = options.ALL_KINDS,
    summary: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the Markdown here too.")] = None,
    annotations: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write GitHub's annotations.")
    ] = None,
    json: Annotated[Path | None, typer.Option(metavar="FILE", help="Write every finding.")] = None,
    workers: options.Workers = options.CORES,
    opdefs: options.Opdefs = OPDEFS,
) -> None:
    """Say what a change to the definitions or the compiler alters, and whether it may be merged."""
    with superseding(summary, annotations, json):
        acknowledgements = opdefs.absolute().parent / "conformance" / "acknowledged.yaml"
        reasons = read_acknowledgements(acknowledgements)
        head = Selection(opdefs, backend, opt, kinds=kinds.split(","))
        before = Selection(
            opdefs, base_backend or backend, base_opt or (None if base_backend else opt), (), head.kinds
        )
        drifted = _drift(opdefs, tablegen) if tablegen else []
        revision = Revision.find(base, opdefs)
        with opening(head, workers) as devices:
            from gpuspec.gate import compare, github  # Imported while the devices open.

            comparison = compare.compare(revision, before, head, workers, devices)
        findings = [acknowledged(finding, reasons) for finding in drifted + comparison.findings]

        markdown = github.render(
            "gate.md.j2",
            comparison=comparison,
            findings=findings,
            groups=groups(findings),
            acknowledgements=str(Place(acknowledgements)).rpartition(":")[0],
            first_acknowledgement=not acknowledgements.exists(),
        )
        print(markdown, end="")
        if summary:
            write_whole(summary, markdown.encode())
        if annotations:
            write_whole(annotations, "".join(f"{line}\n" for line in github.annotations(findings)).encode())
        if json:
            ordered = [vars(finding) for group in groups(findings) for finding in group.findings]
            write_whole(json, json_module.dumps(ordered, indent=1, default=str).encode())
    blocking = {finding.category for finding in findings if finding.blocks}
    raise typer.Exit(
        DOES_NOT_CONFORM if blocking - {"Could not run"} else COULD_NOT_RUN if blocking else CONFORMS
    )


def _drift(opdefs: Path, include: Path) -> list[Finding]:
    from gpuspec.gate.drift import drift
    from gpuspec.spec.load import load

    findings = []
    for mistake in drift(load(opdefs), include, whole=True):
        name, _, cause = mistake.cause.partition(": ")
        findings.append(Finding("Differs from TableGen", cause, name, mistake.place, blocks=True))
    return findings
