"""Sandboxed, strict templates, and the variables that a variant gives them."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

from jinja2 import StrictUndefined, Template, TemplateSyntaxError, Undefined
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment

from gpuspec.compiled import Templates

from .unsound import Unsound

_one_expression = cache(re.compile(r"\{\{((?:(?!\}\}).)*)\}\}").fullmatch)


def as_text(value: Any) -> str:
    """A value as MLIR would spell it."""
    if type(value) is str:
        return value
    if isinstance(value, list | tuple):
        return ", ".join(map(as_text, value))
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _between(value: Any, opening: str, closing: str = "") -> str:
    return f"{opening}{text}{closing}" if (text := as_text(value).strip()) else ""


_ENVIRONMENT = ImmutableSandboxedEnvironment(
    undefined=StrictUndefined,
    finalize=as_text,
    trim_blocks=True,
    lstrip_blocks=True,
    # Jinja's own {# would start a comment at every MLIR attribute that follows a brace.
    comment_start_string="{##",
    comment_end_string="##}",
)
_ENVIRONMENT.filters["between"] = _between
_ENVIRONMENT.globals = {"range": _ENVIRONMENT.globals["range"], "min": min, "max": max, "zip": zip}
_TEMPLATES = Templates(_ENVIRONMENT, __file__)


@cache
def _template(text: str) -> Template:
    return _TEMPLATES[text]


@cache
def _expression(text: str) -> Template:
    return _TEMPLATES[f"{{% set result = ({text}) %}}"]


@cache
def variables_in(template: str) -> set[str]:
    """Nothing is evaluated, so any text will do. What is no template has none."""
    with suppress(TemplateSyntaxError, RecursionError):
        if "{{" in template or "{%" in template:
            return _TEMPLATES.free_names(template) | set(re.findall(r"\blabel\.(\w+)", template))
    return set()


@cache
def speller(replacements: tuple[tuple[str, str], ...]) -> Callable[[str], str]:
    compiled = [(re.compile(find), replace) for find, replace in replacements]

    @lru_cache(maxsize=4096)
    def respelt(text: str) -> str:
        for find, replace in compiled:
            try:
                text = find.sub(replace, text) if find.search(text) else text
            except (re.error, IndexError) as error:
                raise Unsound(f"the spelling that finds {find.pattern}: {error}") from None
        return text

    return respelt if compiled else str


class Scope(Mapping[str, Any]):
    """Variables are worked out on first use, so that they may refer to one another in any order."""

    def __init__(
        self, templates: Mapping[str, Any], known: Mapping[str, Any], respelt: Callable[[str], str] = str
    ) -> None:
        self._templates = templates
        self.respelt = respelt
        """Text as the variant's release writes it."""
        functions = {name: value for name, value in _ENVIRONMENT.globals.items() if name not in templates}
        self._known = functions | dict(known)
        self._pending: set[str] = set()

    def plus(self, **known: Any) -> "Scope":
        return Scope(self._templates, self._known | known, self.respelt)

    def text(self, template: str | None) -> str:
        if not template or ("{{" not in template and "{%" not in template):
            return self.respelt((template or "").strip("\n"))
        return self.respelt(self._run(_template, template, template)[0].strip("\n"))

    def value(self, data: Any) -> Any:
        """Render the text inside some data. Text that is one expression gives that expression's value."""
        if isinstance(data, str):
            one = _one_expression(data)
            return self.evaluate(one[1], data) if one else self.text(data)
        if isinstance(data, list):
            return [self.value(item) for item in data]
        if isinstance(data, dict):
            return {key: self.value(item) for key, item in data.items()}
        return data

    def evaluate(self, expression: str, written: str | None = None) -> Any:
        result = self._run(_expression, expression, written or expression)[1]["result"]
        if isinstance(result, StrictUndefined):
            raise Unsound(f"template: {result._undefined_message}", written or expression)
        return "" if isinstance(result, Undefined) else result

    def _run(self, compiled: Callable[[str], Template], text: str, written: str) -> tuple[str, Any]:
        try:
            template = compiled(text)
            context = Context(_ENVIRONMENT, self, None, template.blocks)  # type: ignore[arg-type]
            return "".join(template.root_render_func(context)), context.vars
        except (Unsound, MemoryError):
            raise
        except TemplateSyntaxError as error:
            raise Unsound(f"template: {error.message} ({{{{ and {{% start Jinja code)", written) from None
        except Exception as error:
            raise Unsound(f"template: {error or type(error).__name__}", written) from None

    def __getitem__(self, name: str) -> Any:
        if name not in self._known:
            if name in self._pending:
                raise Unsound(f"{name} is defined in terms of itself", self._templates[name])
            self._pending.add(name)
            self._known[name] = self.value(self._templates[name])
        return self._known[name]

    def __contains__(self, name: object) -> bool:
        return name in self._known or name in self._templates

    def __iter__(self) -> Iterator[str]:
        return iter({**self._templates, **self._known})

    def __len__(self) -> int:
        return len({**self._templates, **self._known})
