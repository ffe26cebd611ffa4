"""The two ways in which a command ends early. Each is shown without a traceback."""


class BadInput(Exception):
    """Bad usage, or a file with mistakes in it. Exit status 2."""


class CouldNotRun(Exception):
    """A compiler, a device or the machine let us down. Exit status 3."""


class WorkerKilled(CouldNotRun):
    def __str__(self) -> str:
        return "a worker process was killed, perhaps for want of memory"
