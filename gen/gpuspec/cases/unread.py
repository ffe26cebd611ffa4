"""Variables that nothing reads. A misspelt one leaves its default in force, and so weakens a test unseen."""

from collections.abc import Iterator
from contextlib import suppress

from gpuspec.spec.load import Spec
from gpuspec.spec.mistakes import KeyPath, Mistake, suggestion
from gpuspec.spec.references import Reference
from gpuspec.spec.yamlfile import Document

from .templates import variables_in


def unread_variables(spec: Spec) -> Iterator[Mistake]:
    around = Document([data for folder, _, data in spec.shared if folder in ("contexts", "routes")])
    shared = {variable for _, text in around.texts() for variable in variables_in(text)}
    for name, document in spec.documents.items():
        if name in spec.definitions:
            read = shared.union(*(_read_by(spec, path, text) for path, text in document.texts()))
            for path, variable in _variables(spec, name):
                place = document.place(*path, variable)
                # A part may offer variables that only some of its heirs use.
                if variable not in read and place.file == document.place("name").file:
                    yield Mistake(place, f"{name}: nothing reads {variable}{suggestion(variable, read)}")


def _variables(spec: Spec, name: str) -> Iterator[tuple[KeyPath, str]]:
    definition = spec.definitions[name]
    for key in ("let", "parameters"):
        yield from (((key,), variable) for variable in getattr(definition, key))
    for section in ("examples", "rules", "lowering", "execution"):
        for title, scenario in getattr(definition, section).items():
            yield from (((section, title, "let"), variable) for variable in scenario.let)
            for key in ("vary", "accepts"):
                for axes in getattr(scenario, key, ()):
                    yield from (((section, title, key), variable) for variable in axes)


def _read_by(spec: Spec, path: KeyPath, text: str) -> set[str]:
    if path[-1] == "where":
        return variables_in(f"{{{{ {text} }}}}")
    if path[-1] in ("reference", "fill"):
        module, _, function = text.partition(".")
        with suppress(LookupError):
            return set(Reference(spec.references[module], function).parameters)
    return variables_in(text)
