"""Reads the one launch out of a program, for devices that run no host code."""

import re

from gpuspec.device.job import Launch
from gpuspec.spec.support import LaunchSyntax


def read_launch(ir: str, syntax: LaunchSyntax) -> Launch:
    launches = list(re.finditer(syntax.launch, ir))
    if len(launches) != 1:
        raise ValueError(f"the program has {len(launches)} launches, and this route runs exactly one")
    launch = launches[0]
    constants = {
        found["name"]: found["value"] for found in re.finditer(syntax.constant, ir[: launch.start()])
    }
    arguments = re.findall(r"%[\w-]+", launch["arguments"] or "")
    if not all(re.fullmatch(r"%arg\d+", argument) for argument in arguments):
        raise ValueError(f"a kernel can be given only the arguments of @main, not {', '.join(arguments)}")

    def sizes(group: str) -> tuple[int, int, int]:
        names = re.findall(r"%[\w-]+", launch[group])
        if not all(name in constants for name in names):
            raise ValueError(f"the {group} size is not constant")
        x, y, z = (int(constants[name]) for name in names)
        return x, y, z

    indices = tuple(int(argument.removeprefix("%arg")) for argument in arguments)
    return Launch(launch["kernel"], sizes("grid"), sizes("block"), indices)
