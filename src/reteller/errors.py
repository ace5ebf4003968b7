"""What bad input raises. Each message is one line that names the cause."""

from collections.abc import Iterator
from contextlib import contextmanager


class RetellerError(Exception):
    """The base of every error that a user can mend."""


class InputError(RetellerError):
    """A file, text or option that can't be read."""


class TableError(InputError):
    """A table that is malformed, ambiguous or unrelated to the example's."""


class LimitError(InputError):
    """Input past one of the stated limits."""


class ProofError(InputError):
    """A change to a style that the example's own table doesn't bear out."""


class ReadOnlyError(InputError):
    """An output that is there already, and marked as not to be changed."""


class MissingExtraError(RetellerError):
    """A feature whose optional dependencies are not installed."""


class ModelError(RetellerError):
    """A pretrained model that can't be fetched or converted."""


@contextmanager
def needing_extra(extra: str) -> Iterator[None]:
    """Around the imports of an optional dependency."""
    try:
        yield
    except ModuleNotFoundError as error:
        package = "spacy" if error.name == "spacy" else f"'reteller[{extra}]'"
        raise MissingExtraError(f"this needs {error.name}: run pip install {package}") from error
