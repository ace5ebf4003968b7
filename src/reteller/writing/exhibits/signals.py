"""Colours and arrows that follow a figure's sign, or its target, follow the new figure."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from decimal import Decimal

from reteller.documents.colours import Paint
from reteller.documents.document import Part, Row
from reteller.query.cast import Cast
from reteller.statements.comparison import Comparison
from reteller.statements.level import Level
from reteller.writing.exhibits.sign_rules import Figures, Rule, rules_for
from reteller.writing.exhibits.signal_channels import MARK, Channel, Colours, Look, Marks, Signals
from reteller.writing.script import Script, figure_of


def follow_signs(original: Script, script: Script, cast: Cast) -> Signals:
    """`script` is `original` with the new table's rows in its tables."""
    old, new, signals = original.example, script.example, Signals()
    if not old.paints and not MARK.search(old.prose):
        return signals
    figures = Figures(original), Figures(script, cast)
    fills, inks = Colours("fill", old, new, signals), Colours("ink", old, new, signals)
    for tables in zip(old.tables, new.tables, strict=True):
        for column in range(min(len(row.cells) for row in tables[0])):
            signals.warnings += _follow(fills, column, tables, figures)
            signals.warnings += _follow(inks, column, tables, figures)
            signals.warnings += _follow(Marks(new, signals), column, tables, figures)
    _follow_in_sentences(script, cast, inks)
    return signals


def _follow(
    channel: Channel[Look],
    column: int,
    tables: tuple[Sequence[Row], Sequence[Row]],
    figures: tuple[Figures, Figures],
) -> Iterator[str]:
    """Gives the column's cells their new looks, and yields what its reader has to know."""
    (old, new), (before, after) = tables, figures
    looks = [channel.look(before, row, column) for row in old[1:]]
    of_labels = [channel.look(before, row, 0) for row in old[1:]]
    if not any(looks) or len(set(looks + of_labels)) == 1:  # the whole table's colour
        return
    name = f"the {channel.noun} under “{before.text(old[0].cells[column])}”"
    found = (
        (rule, _by_sign(rule, before, old[1:], looks)) for rule in rules_for(column, old, before)
    )
    rule, by_sign = next((pair for pair in found if pair[1]), (None, {}))
    if not rule:
        if len(set(looks)) > 1:
            yield f"{name} follow no sign or target, and may be those of the old figures"
        return
    for row in new[1:]:
        was, sign = channel.look(after, row, column), _sign(rule.value(after, row))
        look = by_sign[sign] if sign in by_sign else _unseen(sign, by_sign, rule, channel)
        if was and sign and sign not in by_sign and not look:
            yield f"{name} have none for a figure that has turned, so it is left plain"
        if look != was or isinstance(look, str):  # a mark that nothing vouches for would be cut
            channel.give(new[1:], row, column, look)


def _by_sign(
    rule: Rule, figures: Figures, rows: Sequence[Row], looks: Sequence[Look | None]
) -> dict[int, Look | None]:
    """Each sign's look. Empty unless the rule accounts for them all."""
    found: dict[int, Look | None] = {}
    for row, look in zip(rows, looks, strict=True):
        sign = _sign(rule.value(figures, row))
        if look != (None if sign is None else found.setdefault(sign, look)):
            return {}
    is_evident = rule.is_evident or isinstance(looks[0], str)
    tells = found[1] != found[-1] if {1, -1} <= set(found) else is_evident or len(set(looks)) > 1
    return found if tells else {}


def _unseen(
    sign: int | None, by_sign: dict[int, Look | None], rule: Rule, channel: Channel[Look]
) -> Look | None:
    """The look for a sign that no row of the example has."""
    if sign == 0 and rule.is_of_a_target:  # which is met
        looks = [
            by_sign[n] if n in by_sign else _unseen(n, by_sign, rule, channel) for n in (1, -1)
        ]
        return next((look for look in looks if look and channel.is_good(look)), None)
    other = by_sign.get(-sign) if sign else None
    return channel.opposite(other) if other else None


def _sign(value: Decimal | None) -> int | None:
    return None if value is None else int(value.compare(0))


def _follow_in_sentences(script: Script, cast: Cast, inks: Colours) -> None:
    """Red or green words whose figure turns: "▲ 4.1% on August"."""
    document, figures = script.example, Figures(script)
    cells = [block.span for block in document.blocks if block.part is Part.CELL]
    told = [own for own in script.all if isinstance(own, Level | Comparison)]
    for span, layer, colour in document.paints:
        if layer != "ink" or not colour or colour.signal not in ("red", "green"):
            continue
        within = (s for s in told if any(map(span.overlaps, [s.words, figure_of(s) or s.words])))
        if any(map(span.overlaps, cells)) or not (own := next(within, None)):
            continue
        was, now = _sign_told(own, figures), _sign(own.formula.content(cast))
        if was and now is not None and now != was:
            new = inks.opposite(colour) if now else None
            inks.signals.paints.append(Paint(span, layer, new))
            if now and not new:
                words = span.of(document.prose).strip()
                inks.signals.warnings.append(
                    f"“{words}” has turned, and is no longer {colour.signal}"
                )


def _sign_told(statement: Level | Comparison, figures: Figures) -> int | None:
    if isinstance(statement, Comparison):
        words = figures.text(statement.words).lower()
        if sign := {statement.up.lower(): 1, statement.down.lower(): -1}.get(words):
            return sign
    elif sign := _sign(figures.number(statement.words)):
        return sign
    return _sign(statement.formula.content(figures.cast))
