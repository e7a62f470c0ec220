"""The error that `mjbuild` shows as one line, with status 1."""


class RefusedError(Exception):
    """An input was refused or a check failed. The message names the cause."""
