"""Variables that nothing reads. A misspelt one leaves its default in force, and so weakens a test unseen."""

import re
from collections.abc import Iterator
from contextlib import suppress

from gpuspec.spec.load import Spec
from gpuspec.spec.mistakes import Mistake, suggestion
from gpuspec.spec.references import Reference
from gpuspec.spec.yamlfile import KeyPath

_CODE = re.compile(r"\{\{.*?\}\}|\{%.*?%\}", re.DOTALL)


def unread_variables(spec: Spec) -> Iterator[Mistake]:
    shared = _words(repr([spec.contexts, spec.routes]))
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
        return set(re.findall(r"\w+", text))
    if path[-1] in ("reference", "fill"):
        module, _, function = text.partition(".")
        with suppress(LookupError):
            return set(Reference(spec.references[module], function).parameters)
    return _words(text)


def _words(template: str) -> set[str]:
    return set(re.findall(r"\w+", " ".join(_CODE.findall(template))))
