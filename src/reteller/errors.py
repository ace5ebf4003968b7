"""What bad input raises. Each message is one line that names the cause."""


class RetellerError(Exception):
    """The base of every error that a user can mend."""


class InputError(RetellerError):
    """A file, text or option that can't be read."""


class TableError(InputError):
    """A table that is malformed, ambiguous or unrelated to the example's."""


class LimitError(InputError):
    """Input past one of the stated limits."""


class MissingExtraError(RetellerError):
    """A feature whose optional dependencies are not installed."""
