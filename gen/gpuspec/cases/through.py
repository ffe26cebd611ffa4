"""Valid examples put through every pass, which must neither crash nor leave IR that fails to verify."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase

from gpuspec.spec.scenario import Example
from gpuspec.spec.support import Sweep

from .case import Case
from .compose import Script, case_id, new_case
from .program import build
from .variants import Variant

THROUGH = "through"


def through_cases(variants: Sequence[Variant]) -> Iterator[Case]:
    for sweep in variants[0].spec.sweeps.values() if variants else ():
        if fnmatchcase(variants[0].definition.name, sweep.subjects):
            for nest, variant in _placed(variants, sweep):
                module = build(variant, keep=True)
                for name, passes in sweep.passes.items():
                    script = Script()
                    script.survive("survive", passes)
                    identifier = case_id(variant, "lowering", THROUGH, name, nest)
                    yield new_case(variant, identifier, THROUGH, script, module.ir, form=module.form)


def _placed(variants: Sequence[Variant], sweep: Sweep) -> Iterator[tuple[str, Variant]]:
    home = variants[0].definition.context or ""
    for context in (home, *sweep.nests.get(home, ())):
        for variant in variants:
            yield context, replace(variant, scenario=Example(context=context))
