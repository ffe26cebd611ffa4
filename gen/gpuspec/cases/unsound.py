"""The error that any part of making a case may raise."""


class Unsound(Exception):
    """A definition cannot be turned into a case. `text` is the value in the YAML that is at fault."""

    def __init__(self, cause: str, text: object = None) -> None:
        super().__init__(cause)
        self.text = text
