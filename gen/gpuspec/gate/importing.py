"""Writes drafts, and brings the signatures in existing files up to date. It never deletes prose."""

import re
from collections.abc import Collection, Iterator, Mapping
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from ruamel.yaml.comments import CommentedMap

from gpuspec.device.results import write_whole
from gpuspec.errors import BadInput
from gpuspec.spec.definition import Definition
from gpuspec.spec.load import Spec, read_folder
from gpuspec.spec.mistakes import Mistake, Mistakes
from gpuspec.spec.support import Constraint

from .declarations import Declaration
from .drafts import TODO, Drafter
from .drift import ORDERED, Difference, differences, drift_of, with_our_names
from .editing import dump, load, styled
from .sources import Dialect, read_dialect

_DRAFTED_CONSTRAINTS = "constraints/imported.yaml"


def import_dialect(opdefs: Path, include: Path, subjects: Collection[str]) -> Iterator[str]:
    """Yields a line for each file that it writes, then one for each difference that it leaves."""
    spec, dialect = _read(opdefs), read_dialect(opdefs, include)
    known = sorted({*dialect.declarations, *spec.documents})
    for subject in subjects:
        if not any(fnmatchcase(name, subject) for name in known):
            raise BadInput(f"neither TableGen nor {opdefs} has {subject}; see the files under tablegen/")
    names = [name for name in known if any(fnmatchcase(name, glob) for glob in subjects or ["*"])]
    drafter, files = Drafter(spec, dialect), dict[Path, bytes]()
    for name in names:
        if name not in spec.documents:
            file = _file_for(spec.root, dialect.declarations[name], files)
            files[file] = dump(styled(drafter.definition(dialect.declarations[name])))
        else:
            files |= _updated(spec, name, dialect, drafter)
    if drafter.constraints:
        files |= _with_constraints(spec.root / _DRAFTED_CONSTRAINTS, drafter.constraints)
    for file, content in files.items():
        done = "updated" if file.exists() else "drafted"
        write_whole(file, content)
        yield f"{done} {file.relative_to(spec.root)}"
    spec = _read(opdefs)
    yield from (f"left for you: {mistake}" for name in names for mistake in drift_of(spec, name, dialect))


def _read(opdefs: Path) -> Spec:
    """Drafts may be unwritten. Any other mistake could hide a definition, which would be drafted again."""
    spec = read_folder(opdefs)
    for document in spec.documents.values():
        try:
            document.validate(Definition)
        except Mistakes as found:
            spec.mistakes.extend(found.mistakes)
    if serious := [mistake for mistake in spec.mistakes if not _is_unwritten(mistake)]:
        raise Mistakes(serious)
    if (drafts := spec.root / _DRAFTED_CONSTRAINTS).exists():
        for name, draft in load(drafts)["constraints"].items():
            spec.constraints.setdefault(name, Constraint.model_construct(**draft))
    return spec


def _is_unwritten(mistake: Mistake) -> bool:
    return "placeholder text" in mistake.cause


def _file_for(root: Path, declaration: Declaration, planned: Collection[Path]) -> Path:
    short = re.sub(r"[^\w-]", "_", declaration.name.split(".", 1)[-1])
    stems = [short, f"{declaration.kind}_{short}"][declaration.kind == "type" :]
    files = [root / declaration.folder / f"{stem}.yaml" for stem in stems]
    for file in files:
        if not file.exists() and file not in planned:
            return file
    raise BadInput(f"{files[-1]}: is in the way of a draft of {declaration.name}")


def _updated(spec: Spec, name: str, dialect: Dialect, drafter: Drafter) -> dict[Path, bytes]:
    """What a part gives is overridden in the heir, since other definitions share the part."""
    document = spec.documents[name]
    if not (found := list(differences(spec, document.data, dialect))) or name not in dialect.declarations:
        return {}
    file = document.place("name").file
    tree = load(file)
    before = dump(tree)
    for difference in found:
        _apply(tree, difference, drafter)
    for section in {difference.path[0] for difference in found} & {*ORDERED}:
        members, merged = _reach(tree, section), document.data.get(section, {})
        declared = dialect.declarations[name].sections[str(section)]
        _put_in_order(members, list(with_our_names(declared, {**merged, **members})), merged)
    return {} if dump(tree) == before else {file: dump(tree, file.read_bytes())}


def _apply(tree: Any, difference: Difference, drafter: Drafter) -> None:
    theirs = difference.theirs
    match difference.path:
        case ("traits",) if theirs:
            tree.setdefault("traits", styled([])).append(styled(theirs))
        case ("traits",) if difference.ours in tree.get("traits", ()):
            tree["traits"].remove(difference.ours)
        case ("assembly_format",):
            tree["assembly_format"] = styled(theirs)
        case ("enums", enum, case) if theirs:
            _reach(tree, "enums", enum)[case] = TODO
        case (str(section), str(name)) if theirs:
            _reach(tree, section)[drafter.name(section, name)] = styled(drafter.member(section, theirs), 2)
        case (section, name, key) if section != "enums":
            _reach(tree, section, name)[key] = drafter.constraint(theirs) if key == "is" else styled(theirs)


def _reach(tree: Any, *path: object) -> Any:
    for key in path:
        tree = tree.setdefault(key, CommentedMap())
    return tree


def _put_in_order(members: Any, order: list[str], merged: Collection[str]) -> None:
    """An inherited member that the heir does not list comes first, so it is listed where that is wrong."""
    if [name for name in [*(n for n in merged if n not in members), *members] if name in order] != order:
        for name in order:
            if name in members or name in merged:
                members.setdefault(name, {})
                members.move_to_end(name)


def _with_constraints(file: Path, drafts: Mapping[str, object]) -> dict[Path, bytes]:
    tree: Any = load(file) if file.exists() else {"format": 1, "constraints": {}}
    tree["constraints"].update(drafts)
    return {file: dump(tree, file.read_bytes() if file.exists() else b"")}
