"""Errors that a person can act on."""


class RhythmsError(Exception):
    """Bad input or an impossible request.

    The message is one line. `code` and `details` let a shell translate it.
    """

    def __init__(self, code: str, message: str, /, **details: object) -> None:
        super().__init__(message)
        self.code = code
        self.details = {name: str(value) for name, value in details.items()}


class InterruptedWork(Exception):
    """The shell asked the engine to stop. Unfinished work is dropped, and redone later."""
