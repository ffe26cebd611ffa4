from gpuspec.spec.load import Spec


def pictures(spec: Spec) -> dict[str, list[object]]:
    return {}
