"""The verbs: each reads its inputs, chooses the domain, and wires the stages."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal, TypeVar, get_args, overload

from reteller.claims.findings import Check, judge
from reteller.claims.reader import read_claims
from reteller.claims.roles import Cast
from reteller.claims.scene import Evidence
from reteller.documents.document import Document
from reteller.documents.markdown import read_markdown
from reteller.domains.basketball.checking import check_recap
from reteller.domains.basketball.engines import edit_recap, generate_recap
from reteller.domains.basketball.game import recognise
from reteller.domains.basketball.pointing import load_model
from reteller.domains.basketball.rotowire import rotowire_grids
from reteller.errors import InputError
from reteller.files import read_text
from reteller.rewriting import simplifying, summarizing
from reteller.rewriting.controls import Level
from reteller.rewriting.proposers import SIMPLIFIER, SUMMARIZER, proposer_in
from reteller.rewriting.result import Rewrite
from reteller.rewriting.source import Source
from reteller.rewriting.summary import Method
from reteller.tables.reading import TableSource, build_table, read_grids
from reteller.tables.table import Table
from reteller.writing.calendar import read_period
from reteller.writing.report import Report, Unsupported
from reteller.writing.retelling import retell
from reteller.writing.supplied import Supplied

Text = str | os.PathLike[str]
T = TypeVar("T", bound=Text)
Folder = str | os.PathLike[str]
Engine = Literal["edit", "network"]


def write(
    table: TableSource,
    like: Text | Sequence[Text],
    like_table: TableSource | None = None,
    *,
    title: str | None = None,
    like_title: str | None = None,
    period: str | None = None,
    replacements: Mapping[str, str] | None = None,
    unsupported: Unsupported = "drop",
    engine: Engine = "edit",
    model: Folder | None = None,
) -> Report:
    """Write the report on `table` in the words of `like`, which was written from `like_table`.

    A `str` is the text itself; give a `Path` for a file. `period` is the one to write about, by
    default the table's latest. `replacements` supply words that no table holds, as old: new.
    For a basketball game, `model` is a folder that `reteller train` wrote.
    """
    _require("unsupported", unsupported, get_args(Unsupported))
    _require("engine", engine, get_args(Engine))
    if bool(title) != bool(like_title):
        raise InputError("give both titles, the example's and the new one, or neither")
    wanted = read_period(str(period)) if period else None
    supplied = Supplied(title or "", like_title or "", wanted, replacements or {})
    examples = _documents(like)
    new, old = read_table(table), None if like_table is None else read_table(like_table)
    if examples and (game := recognise(new)):
        network = load_model(Path(model)) if model else None
        if engine == "edit":
            return edit_recap(examples, game, network, supplied, unsupported)
        if not network:
            raise InputError("the network engine needs a model: give a folder that train wrote")
        if replacements:
            raise InputError("the network writes its own sentences, so there is nothing to replace")
        return generate_recap(examples, game, network, unsupported)
    if examples and (engine == "network" or model):
        raise InputError("the network knows only basketball, and this table is not a game")
    if len(examples) != 1:
        raise InputError(
            f"got {len(examples)} examples: give one, or for a basketball game, one or more"
        )
    return retell(examples[0], old, new, supplied, unsupported)


def check(text: Text, table: TableSource, *, title: str | None = None) -> Check:
    """Say which claims of `text` are true, false or unsupported. `title` is the table's."""
    document, read = _document(text), read_table(table)
    if game := recognise(read):
        return check_recap(document, game)
    return judge(read_claims(document, read, Evidence.HINT, title or ""), Cast())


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
    _require("method", method, get_args(Method))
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
    table: TableSource | None = None,
    model: Folder | None = None,
) -> Rewrite: ...
@overload
def simplify(
    text: list[T] | tuple[T, ...],
    *,
    level: Level = "plain",
    table: TableSource | None = None,
    model: Folder | None = None,
) -> list[Rewrite]: ...
def simplify(
    text: Text | Sequence[Text],
    *,
    level: Level = "plain",
    table: TableSource | None = None,
    model: Folder | None = None,
) -> Rewrite | list[Rewrite]:
    """Put a text, or each of a list, in plainer words. `table` and `model`: see `summarize`."""
    _require("level", level, get_args(Level))
    proposer = proposer_in(Path(model) if model else None, SIMPLIFIER)
    return _rewritten(text, table, partial(simplifying.simplify, level=level, proposer=proposer))


def read_table(source: TableSource) -> Table:
    """A file or a folder, a data frame, JSON-like data, or a list or dict of any of these."""
    if isinstance(source, Table):
        return source
    return build_table(list(read_grids(source, formats=[rotowire_grids])))


def _rewritten(
    text: Text | Sequence[Text], table: TableSource | None, rewrite: Callable[..., list[Rewrite]]
) -> Rewrite | list[Rewrite]:
    read = None if table is None else read_table(table)

    def contradictions(sentence: str) -> Iterator[str]:
        for finding in check(sentence, read).findings if read else ():
            if finding.verdict == "false":
                yield f"the table contradicts “{finding.text}”"

    results = rewrite([Source(document) for document in _documents(text)], veto=contradictions)
    if read:
        results = [replace(r, findings=check(r.text, read).findings) for r in results]
    return results if isinstance(text, list | tuple) else results[0]


def _documents(texts: Text | Sequence[Text]) -> list[Document]:
    if isinstance(texts, str) or not isinstance(texts, Sequence):
        return [_document(texts)]
    return list(map(_document, texts))


def _document(text: Text) -> Document:
    if isinstance(text, os.PathLike):
        return read_markdown(read_text(Path(text)))
    if not isinstance(text, str):
        raise InputError(f"can't read {type(text).__name__} as a text: give a string or a Path")
    return read_markdown(text)


def _require(name: str, value: str, allowed: tuple[str, ...]) -> None:
    if value not in allowed:
        raise InputError(f"{name} is {value!r}, but must be one of: {', '.join(allowed)}")
