"""Give ranked rows their roles in every statement that follows them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from reteller.language.spans import Span
from reteller.query.cast import Role
from reteller.query.nodes import Node
from reteller.query.rankings import Besides, Ranked, Ranking
from reteller.query.roles import EACH, InSection, Named
from reteller.query.selections import Peers, Those
from reteller.reading.proposing.names import propose_references
from reteller.reading.scene import Part, Scene
from reteller.statements.rank import Rank
from reteller.statements.selection import Count, Listing
from reteller.statements.statement import Statement

Change = Callable[[Node], Node | None]
# A row takes its nearest part. So these are the places of parts that another sentence tells, and
# of those that no words tell.
ELSEWHERE, IMPLIED = -1000, -2000


def assign_parts(scenes: Sequence[Scene]) -> dict[Role, Named]:
    """Changes the scenes' statements in place, and returns the example's row for each role."""
    lasting = [part for scene in scenes for part in scene.parts if part.is_lasting]
    earlier: list[Part] = []
    carried: list[Part] = []
    in_force: dict[Scene, list[Part]] = {}
    for scene in scenes:
        if scene.line.opens_its_block:
            carried = []
        named = {scene.row_at(place) for place in scene.line.names}
        # A sentence that sets rows side by side by name is about those rows.
        carried = [] if len(named) > 1 and not scene.parts else carried
        referred = propose_references(scene, [*earlier, *scene.parts])
        ranked = {part.role for part in scene.parts}
        carried = [part for part in [*carried, *referred] if part.role not in ranked]
        in_force[scene] = [
            *scene.parts,
            *(p._replace(place=ELSEWHERE) for p in [*carried[::-1], *lasting]),
        ]
        carried += scene.parts
        earlier += scene.parts
    for scene in scenes:
        in_force[scene] += _displaceable(scene, in_force[scene], scenes)
    favoured = _with_holders(earlier)
    for scene in scenes:
        _recast(scene, in_force[scene], favoured)
    return {part.role.mapped(favoured): part.row for own in in_force.values() for part in own}


def _displaceable(scene: Scene, parts: Sequence[Part], scenes: Sequence[Scene]) -> list[Part]:
    """Rows that are told of after the leaders of their paragraph, and by the same measure."""
    ranked = [
        (part, other)
        for other in scenes[: scenes.index(scene) + 1]
        if other.line.block is scene.line.block
        for part in other.parts
        if isinstance(part.role, Ranked) and any(f.is_about(part.row) for f in other.facts.values())
    ]
    found = list(_runners_up(scene, parts))
    for fact in scene.facts.values() if ranked else ():
        if (
            fact.row
            and not fact.row.heading.is_total
            and not any(fact.is_about(p.row) for p in parts)
        ):
            by = fact.for_each(fact.query)
            roles = [
                p.role for p, _ in ranked if isinstance(p.role, Ranked) and p.role.ranking.by == by
            ]
            if roles:
                places = max(role.place for role in roles if role.ranking == roles[0].ranking)
                ranking, sequel = roles[0].ranking, Ranked(roles[0].ranking, places + 1)
                row = scene.cast[sequel] if scene.witness.is_proof else None
                is_next = row and fact.is_about(Named.of(row)) and "also" in scene.sentence.words
                role = sequel if is_next else Besides(fact.row, ranking, places)
                found.append(Part(fact.row, role, IMPLIED))
    return found


def _runners_up(scene: Scene, parts: Sequence[Part]) -> Iterator[Part]:
    """In "it leads Quay by 40", Quay is named for having the next place."""
    for fact in scene.facts.values() if scene.witness.is_proof else ():
        rows = list(dict.fromkeys(fact.query.find(Named)))
        for part in parts if len(rows) == 2 else ():
            if isinstance(part.role, Ranked) and part.row in rows:
                sequel, other = (
                    Ranked(part.role.ranking, part.role.place + 1),
                    rows[rows[0] == part.row],
                )
                if (row := scene.cast[sequel]) and row.words == other.heading.words:
                    yield Part(other, sequel, IMPLIED)


def _with_holders(parts: Sequence[Part]) -> Change:
    """Gives each ranking the example's holders of its places, who keep them in a tie."""
    holders: dict[Ranking, dict[int, Named]] = {}
    for part in parts:
        if isinstance(part.role, Ranked):
            holders.setdefault(part.role.ranking, {}).setdefault(part.role.place, part.row)

    def favoured(node: Node) -> Node | None:
        if isinstance(node, Ranking) and node in holders:
            return replace(node, favoured=tuple(row for _, row in sorted(holders[node].items())))
        return None

    return favoured


def _recast(scene: Scene, parts: Sequence[Part], favoured: Change) -> None:
    listing = next(iter(scene.of_kind(Listing)), None)

    def change_at(words: Span, *, is_held: bool = False) -> Change:
        place = scene.sentence.place_of(words.start)

        def change(node: Node) -> Node | None:
            if isinstance(node, Ranking | Peers):
                return node  # its own rows stay as they are named
            if not isinstance(node, Named):
                return None
            if listing and scene.listed and _is_of_each(listing, words, node, scene.listed):
                return EACH
            own = [part for part in parts if part.row.heading.words == node.heading.words]
            if not own or (is_held and not node.follows_rank):
                return Named(node.label, node.section, node.repeat)
            return _in_its_section(min(own, key=lambda part: abs(part.place - place)), node)

        return change

    def recast(statement: Statement) -> Statement:
        if isinstance(statement, Listing | Count) or (
            isinstance(statement, Rank) and statement.ranking
        ):
            return statement
        spans = [span for span in vars(statement).values() if isinstance(span, Span)]
        is_held = any(scene.sentence.places_of(span)[-1] in scene.imposed for span in spans)
        return statement.mapped(change_at(statement.words, is_held=is_held)).mapped(favoured)

    item = listing and (listing.item or listing.words)
    scene.statements = [
        recast(statement)
        for statement in scene.statements
        if statement is listing
        or not (
            listing and item and listing.words.holds(statement.words) > item.holds(statement.words)
        )
    ]
    scene.doubts = [
        doubt._replace(
            readings=[
                (
                    query
                    if isinstance(query, Those)
                    else query.mapped(change_at(doubt.words)).mapped(favoured),
                    probability,
                )
                for query, probability in doubt.readings
            ]
        )
        for doubt in scene.doubts
        if not listing or not listing.words.holds(doubt.words) or listing.words == doubt.words
    ]


def _is_of_each(listing: Listing, words: Span, row: Named, first: Named) -> bool:
    is_in_item = (listing.item or listing.words).holds(words)
    return row.heading.words == first.heading.words and (is_in_item or not listing.item)


def _in_its_section(part: Part, row: Named) -> Role:
    """A ranked row's figures follow it into other sections."""
    is_elsewhere = row.section and row.heading.section_words != part.row.heading.section_words
    return InSection(part.role, row.section) if is_elsewhere else part.role
