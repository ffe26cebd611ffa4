"""Pictures, drawn from what reference functions return. The files under pictures/ say which, and where."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from typing import Annotated, Any, Literal

from pydantic import Field, StringConstraints

from gpuspec.spec import yamlfile
from gpuspec.spec.fields import Frozen, Identifier, Name, Prose, Some, Versioned
from gpuspec.spec.load import Spec
from gpuspec.spec.mistakes import Mistake, Mistakes
from gpuspec.spec.references import Reference

_Size = Annotated[int, Field(ge=1, le=64)]
_GOLDEN_ANGLE = 137


class Panel(Frozen):
    title: Prose
    extent: tuple[_Size, _Size] = (8, 1)
    """Lanes or threads, across and down."""
    arguments: dict[Identifier, Any] = Field(default={}, alias="with")


class Picture(Frozen):
    on: Some[str]
    """The definitions whose pages show it."""
    draw: Literal["sources", "groups", "iterations"]
    """The function takes `with` and `lane`, and returns the lane that it reads, or its group. For iterations
    it takes `position` and `extent`, and returns the induction variables. None leaves the box empty."""
    function: Annotated[str, StringConstraints(pattern=r"^[a-z]\w*\.[a-z]\w*$")]
    caption: Prose
    panels: list[Panel]


class Pictures(Versioned):
    pictures: dict[Name, Picture]


@dataclass(frozen=True)
class Box:
    """A lane or a thread. Those for which the function returns the same have one hue."""

    x: int
    y: int
    value: tuple[int, ...] | None
    hue: int | None


@dataclass(frozen=True)
class Drawn:
    picture: Picture
    panels: list[tuple[Panel, list[Box]]]


def pictures(spec: Spec) -> dict[str, list[Drawn]]:
    """By the subject whose page shows them."""
    found: dict[str, list[Drawn]] = {}
    mistakes: list[Mistake] = []
    for file in sorted(spec.root.glob("pictures/*.y*ml")):
        document = yamlfile.read(file, mistakes)
        for name, picture in document.validate(Pictures).pictures.items():
            try:
                for subject in spec.definitions.keys() & picture.on:
                    found.setdefault(subject, []).append(_drawn(spec, picture))
            except Exception as error:
                mistakes.append(Mistake(document.place("pictures", name), f"{picture.function}: {error!r}"))
            for subject in sorted(picture.on - spec.documents.keys()):
                mistakes.append(
                    Mistake(document.place("pictures", name, "on"), f"there is no definition {subject}")
                )
    if mistakes:
        raise Mistakes(mistakes)
    return found


def _drawn(spec: Spec, picture: Picture) -> Drawn:
    module, name = picture.function.split(".")
    function = Reference(spec.references[module], name).function
    return Drawn(picture, [(panel, _boxes(picture, panel, function)) for panel in picture.panels])


def _boxes(picture: Picture, panel: Panel, function: Callable[..., Any]) -> list[Box]:
    def value(place: tuple[int, int]) -> tuple[int, ...] | None:
        y, x = place
        threads = {"position": (x, y, 0), "extent": (*panel.extent, 1)}
        answer = function(**threads if picture.draw == "iterations" else {"lane": x}, **panel.arguments)
        return (
            answer if answer is None else tuple(map(int, [answer] if picture.draw == "sources" else answer))
        )

    values = {place: value(place) for place in product(range(panel.extent[1]), range(panel.extent[0]))}
    distinct = sorted({value for value in values.values() if value is not None})
    hues = {value: hue(value[0] if picture.draw == "sources" else n) for n, value in enumerate(distinct)}
    return [Box(x, y, own, hues[own] if own else None) for (y, x), own in values.items()]


def hue(number: int) -> int:
    return (215 + number * _GOLDEN_ANGLE) % 360
