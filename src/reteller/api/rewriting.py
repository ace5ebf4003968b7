"""`summarize` and `simplify`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, get_args, overload

from reteller.api.checking import check
from reteller.api.inputs import Folder, read_table, require, table_of
from reteller.documents.formats import Text, read_document
from reteller.errors import InputError
from reteller.rewriting import simplifying, summarizing
from reteller.rewriting.controls import Level
from reteller.rewriting.proposers import SIMPLIFIER, SUMMARIZER, proposer_in
from reteller.rewriting.result import Rewrite
from reteller.rewriting.source import Source
from reteller.rewriting.summary import Method
from reteller.tables.reading import TableSource

T = TypeVar("T", bound=Text)


@overload
def summarize(
    text: Text,
    *,
    words: int | None = None,
    method: Method = "rewrite",
    table: TableSource | None = None,
    model: Folder | None = None,
) -> Rewrite: ...
@overload
def summarize(
    text: list[T] | tuple[T, ...],
    *,
    words: int | None = None,
    method: Method = "rewrite",
    table: TableSource | None = None,
    model: Folder | None = None,
) -> list[Rewrite]: ...
def summarize(
    text: Text | Sequence[Text],
    *,
    words: int | None = None,
    method: Method = "rewrite",
    table: TableSource | None = None,
    model: Folder | None = None,
) -> Rewrite | list[Rewrite]:
    """Shorten a text, or each of a list, to whole sentences of at most `words` in all.

    With `table`, the result has findings. `model` is a folder with a model of your own.
    """
    require("method", method, get_args(Method))
    if words is not None and (not isinstance(words, int) or words < 1):
        raise InputError(f"words is {words!r}, but must be a whole number from 1")
    if model and method == "extract":
        raise InputError("the method extract uses no model: leave out one of the two")
    proposer = proposer_in(Path(model) if model else None, SUMMARIZER)
    return _rewritten(
        text, table, partial(summarizing.summarize, words=words, method=method, proposer=proposer)
    )


@overload
def simplify(
    text: Text,
    *,
    level: Level = "plain",
    exact: bool = False,
    table: TableSource | None = None,
    model: Folder | None = None,
) -> Rewrite: ...
@overload
def simplify(
    text: list[T] | tuple[T, ...],
    *,
    level: Level = "plain",
    exact: bool = False,
    table: TableSource | None = None,
    model: Folder | None = None,
) -> list[Rewrite]: ...
def simplify(
    text: Text | Sequence[Text],
    *,
    level: Level = "plain",
    exact: bool = False,
    table: TableSource | None = None,
    model: Folder | None = None,
) -> Rewrite | list[Rewrite]:
    """Put a text, or each of a list, in plainer words.

    With `exact`, it keeps every detail and takes only the listed edits, whatever the level and
    the model. `table` and `model`: see `summarize`.
    """
    require("level", level, get_args(Level))
    proposer = proposer_in(Path(model) if model else None, SIMPLIFIER)
    rewrite = partial(
        simplifying.simplify,
        level=level,
        proposer=proposer,
        exact=exact,
        is_users_model=bool(model),
    )
    return _rewritten(text, table, rewrite)


def _rewritten(
    text: Text | Sequence[Text], table: TableSource | None, rewrite: Callable[..., list[Rewrite]]
) -> Rewrite | list[Rewrite]:
    texts: Sequence[Any] = text if isinstance(text, list | tuple) else [text]
    documents, read = list(map(read_document, texts)), None
    if table is not None:  # a lone text settles what the file leaves open, as in check
        read = table_of(documents[0], table) if len(documents) == 1 else read_table(table)

    def contradictions(sentence: str) -> Iterator[str]:
        for finding in check(sentence, read).findings if read else ():
            if finding.verdict == "false":
                yield f"the table contradicts “{finding.text}”"

    results = rewrite(list(map(Source, documents)), veto=contradictions)
    if read:
        checks = [check(result.text, read) for result in results]
        pairs = zip(results, checks, strict=True)
        results = [replace(r, findings=c.findings, table=c.table) for r, c in pairs]
    return results if texts is text else results[0]
