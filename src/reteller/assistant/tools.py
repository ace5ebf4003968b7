"""The assistant's tools. Their docstrings are all that a model is told of them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, Field

from reteller import api
from reteller.api.inputs import table_alone, table_like
from reteller.api.teaching import Restatement, Trial, teach
from reteller.assistant.describing import Outline, option_line, table_lines, value_text
from reteller.assistant.folder import Folder
from reteller.assistant.manual import manual
from reteller.errors import InputError
from reteller.language.spans import Span
from reteller.query.nodes import Node
from reteller.query.parsing import parse_formula
from reteller.query.sorts import Sort
from reteller.statements.passages import KINDS
from reteller.tables.turning import turned_like
from reteller.views.terminal import check_text, report_notes
from reteller.writing.editing.edits import NEEDS_ITS_TABLE, Action, StyleEdit, with_script
from reteller.writing.editing.inspecting import inspect
from reteller.writing.editing.options import suggestions
from reteller.writing.editing.proposals import refuse_figures_in, with_names
from reteller.writing.script import Script
from reteller.writing.styles.statement_entries import names_in
from reteller.writing.styles.stored import occurrences
from reteller.writing.styles.style import Style
from reteller.writing.styles.style_file import style_text
from reteller.writing.supplied import title_changes

MOST_FILES = 500
StyleName = Annotated[str, Field(description="The style's file, such as monthly.toml.")]
TableName = Annotated[str, Field(description="A file, a folder of sheets, or book.xlsx#Sheet.")]
NewTable = Annotated[
    str, Field(description="The new table, to see what would be printed. It proves nothing.")
]
Period = Annotated[
    str, Field(description="The period to write about, if the new table has none or a later one.")
]
Title = Annotated[
    str, Field(description="The new table's title, if the style was learned with a title.")
]
Number = Annotated[int, Field(ge=1, description="The sentence's number, as show_style gives it.")]
Words = Annotated[str, Field(description="Some words of that sentence, exactly.")]
Nth = Annotated[int, Field(ge=1, description="Which occurrence of the words is meant.")]
Define = Annotated[
    dict[str, str] | None,
    Field(description="Names for formulas, for this call. Each may use those before it."),
]


class Proposal(BaseModel):
    sentence: Number
    statements: list[dict[str, Any]] = Field(
        description="All of the sentence's statements, as show_style prints them."
    )


class Verdict(NamedTuple):
    sentence: int
    refusal: str = ""
    notice: str = ""


class Tools:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder

    def list_files(self) -> str:
        """The files of the folder. Every other tool takes their names as they are given here."""
        names = list(islice(self._folder.names(), MOST_FILES + 1))
        return _text([*names[:MOST_FILES], *["…and more"] * (len(names) > MOST_FILES)])

    def manual(self) -> str:
        """Every kind of statement and every function of formulas. Read it before you propose."""
        return manual()

    def read_table(
        self,
        table: TableName,
        start: Annotated[int, Field(ge=1)] = 1,
        style: Annotated[str, Field(description="A style, to see the table as it does.")] = "",
    ) -> str:
        """A table's lines, and the rows, columns and periods by which formulas address it.

        Without a style all hidden rows are counted. An example may show that they are left out,
        or that the table is to be read sideways: once you have learned a style, give it here.
        """
        source = self._folder.table(table)
        if not style:
            return _text(table_lines(table_alone(source), start))
        script = _script(self._folder.style(style))
        read = turned_like(table_like(script.example, script.table, source), script.table)
        return _text(table_lines(read, start))

    def learn(
        self,
        example: Annotated[str, Field(description="A report that someone wrote.")],
        table: Annotated[str, Field(description="The table that it was written from.")],
        style: StyleName,
        title: Annotated[str, Field(description="Whom that table is of, if that changes.")] = "",
    ) -> str:
        """Read an example against its own table, and save that first reading as a new style.

        It will have mistakes. Go through it with show_style, and correct it with propose.
        """
        files = self._folder
        learned = api.learn(files.file(example), files.table(table), title=title or None)
        learned.save(files.unused(style))
        return f"Saved {style}, with {len(learned.unbound)} gaps. Now call show_style."

    def show_style(
        self, style: StyleName, table: NewTable = "", period: Period = "", title: Title = ""
    ) -> str:
        """Each sentence of the example with its statements and, given the new table, what it
        prints, what is left out and which questions are open.

        Look for a gap that the table could give; a formula that gives the example's figure only by
        chance; a row that is named but should be ranked, or the reverse; and a cause, an event or
        a judgement that has no gap, and so would be repeated when it is no longer true.
        """
        own = self._folder.style(style)
        return _text(Outline(_script(own), self._trial(own, table, period, title)).lines())

    def evaluate(
        self,
        style: StyleName,
        formulas: list[str],
        define: Define = None,
        table: NewTable = "",
        period: Period = "",
    ) -> str:
        """Work formulas out on the example's table, and on the new one. It changes nothing."""
        own = self._folder.style(style)
        script, trial = _script(own), self._trial(own, table, period)
        names, lines = _names(script, define), []
        casts = {"example": script.before} | ({"new": trial.cast} if trial else {})
        for formula in formulas:
            try:
                node = parse_formula(formula, script.table, Sort.ANY, names)
                values = (f"{name}: {value_text(node, cast)}" for name, cast in casts.items())
                lines.append(f"{formula}\n  {'; '.join(values)}")
            except InputError as error:
                lines.append(str(error))
        return _text(lines)

    def suggest(
        self, style: StyleName, sentence: Number, words: Words, nth: Nth = 1, table: NewTable = ""
    ) -> str:
        """Other formulas that give some words from the example's table: for a figure, a direction
        or a date; keys for a name or a rank; tests for a list or a count. Some fit by chance.
        """
        own = self._folder.style(style)
        script, trial = _script(own), self._trial(own, table)
        topic = inspect(own, _words(script, sentence, words, nth)).topic
        cast = trial.cast if trial else script.before
        options = suggestions(topic, cast, own.title or "") if topic else []
        return _text(map(option_line, options)) or "No other formula was found."

    def propose(
        self,
        style: StyleName,
        proposals: list[Proposal],
        define: Define = None,
        names: Annotated[
            dict[str, str] | None, Field(description="What the example calls labels, label: words.")
        ] = None,
        table: NewTable = "",
        period: Period = "",
        title: Title = "",
    ) -> str:
        """Replace all the statements of some sentences. Each sentence is accepted and saved, or
        refused with the reason, by itself.

        It is accepted only if its statements give its own words from the example's table, and each
        of its figures has a statement. You never supply a figure: a number in a formula has to be
        a constant that the example states, a change of unit, or the limit of a test. Words without
        a statement stay in every report, so make a gap of whatever no table can tell.

        For “Mill led with $19,800, up 2.6%, helped by the fair.”, with
        define = {"leader": "ranked(1, ranking(rows(), by=cell(each)))"}:
        [{"name": "Mill", "formula": "name(leader)"}, {"rank": "led", "row": "leader"},
         {"level": "$19,800", "formula": "cell(leader)"},
         {"comparison": "up", "formula": "change(cell(leader), cell(leader, back=1))",
          "up": "up", "down": "down", "amount": "2.6%"},
         {"gap": "helped by the fair"}]
        """
        own = changed = self._folder.style(style)
        if names:
            changed = with_script(own, with_names(_script(own), names))
        defined, verdicts = _names(_script(changed), define), []
        for number, statements in ((each.sentence, each.statements) for each in proposals):
            try:
                span, entries = _sentence(_script(own), number), map(_kind_first, statements)
                changed, notice = teach(changed, Restatement(span, entries, defined))
                verdicts.append(Verdict(number, notice=notice))
            except InputError as error:
                verdicts.append(Verdict(number, refusal=str(error)))
        trial = self._trial(changed, table, period, title)
        return self._saved(style, own, changed, trial, verdicts)

    def edit(
        self,
        style: StyleName,
        sentence: Number,
        words: Words,
        action: Literal["bind", "confirm", "constant", "standing", "gap", "restore"],
        formula: Annotated[str, Field(description="For bind.")] = "",
        nth: Nth = 1,
        table: NewTable = "",
        period: Period = "",
    ) -> str:
        """Change one thing, with the same proof as propose.

        bind: the words stand for the formula. This answers a question, binds a figure, gives a list
        or a count another test, or gives a name or a rank another key, as name(ranked(1, …)). A
        test or a key changes wherever it is used.
        confirm: the first reading of a question is right.
        constant: a figure or a date stays, such as a target. standing: words stay whole.
        gap: they are left out. restore: a gap is told after all, by the statements within it.
        """
        own = self._folder.style(style)
        script = _script(own)
        try:
            change = StyleEdit(Action(action), _words(script, sentence, words, nth), formula)
            changed, notice = teach(own, change, by_assistant=True)
        except InputError as error:
            return f"[{sentence}] Refused: {error}"
        trial = self._trial(changed, table, period)
        return self._saved(style, own, changed, trial, [Verdict(sentence, notice=notice)])

    def write(
        self,
        style: StyleName,
        table: TableName,
        period: Period = "",
        title: Title = "",
        fills: Annotated[
            dict[str, str] | None,
            Field(description="The user's own words for gaps, slot: words. They hold no figures."),
        ] = None,
        output: Annotated[
            str, Field(description="A new file to save it in, of the example's format or text.")
        ] = "",
    ) -> str:
        """Write the report on a new table, and list what was left out. Read it as its reader will:
        a stale or broken sentence is mended in the style, never in the report.
        """
        own = self._folder.style(style)
        slots = [binding.slot for binding in own.bindings if binding.slot]
        for slot, words in (fills or {}).items():
            if slot not in slots:
                raise InputError(f"there is no slot {slot}, only: {', '.join(slots) or 'none'}")
            refuse_figures_in(words, slot)
        for words in title_changes(own.title or "", title).values():
            refuse_figures_in(words, "the title")
        new = self._folder.table(table)
        report = api.write(new, own, period=period or None, title=title or None, replacements=fills)
        if output:
            self._folder.write(report.as_file(output))
        notes = report_notes(report, fill_with='the key "{}" of fills')
        return _text([report.text, *notes, *[f"Saved {output}"] * bool(output)])

    def check(
        self,
        table: TableName,
        file: Annotated[str, Field(description="The document to check.")] = "",
        text: Annotated[str, Field(description="Or the text itself.")] = "",
    ) -> str:
        """Say which claims of a text are true, false or unsupported by a table."""
        if bool(file) == bool(text):
            raise InputError("give either file or text")
        found = api.check(text or self._folder.file(file), self._folder.table(table))
        return check_text(found) + _text(f"warning: {own}" for own in found.warnings)

    def _trial(self, style: Style, table: str, period: str = "", title: str = "") -> Trial | None:
        if not table:
            return None
        return Trial.of(
            style, self._folder.table(table), period=period or None, title=title or None
        )

    def _saved(
        self,
        name: str,
        before: Style,
        style: Style,
        trial: Trial | None,
        verdicts: list[Verdict],
    ) -> str:
        if style_text(style) != style_text(before):  # saving drops the user's comments
            style.save(self._folder.path(name))
        script, lines = _script(style), []
        outline = Outline(script, trial)
        for number, refusal, notice in verdicts:
            if refusal:
                lines.append(f"[{number}] Refused: {refusal}")
            else:
                lines += [f"[{number}] Accepted", *[f"  {notice}"] * bool(notice)]
                lines += outline.outcome(_sentence(script, number))
        return _text([*lines, *outline.definitions()])


def _text(lines: Iterable[str]) -> str:
    return "\n".join(lines).strip()


def _script(style: Style) -> Script:
    if not style.script:
        raise InputError(NEEDS_ITS_TABLE)
    return style.script


def _sentence(script: Script, number: int) -> Span:
    if number > len(script.statements):
        raise InputError(f"the example has {len(script.statements)} sentences")
    return list(script.statements)[number - 1]


def _words(script: Script, number: int, words: str, nth: int) -> Span:
    found = occurrences(words, script.example.prose, _sentence(script, number)) if words else []
    if nth > len(found):
        raise InputError(f"“{words}” is in sentence {number} {len(found)} times")
    return found[nth - 1]


def _names(script: Script, define: Mapping[str, str] | None) -> dict[str, Node]:
    names = names_in(script)
    for name, formula in (define or {}).items():
        names[name] = parse_formula(formula, script.table, Sort.ANY, names)
    return names


def _kind_first(entry: Mapping[str, Any]) -> dict[str, Any]:
    """A JSON object has no order. A comparison's `level` is no kind."""
    return dict(sorted(entry.items(), key=lambda pair: (pair[0] not in KINDS, pair[0] == "level")))
