"""Words such as "again", "still" and "remained", which speak of the period before as well."""

from __future__ import annotations

from reteller.reading.accounting.omissions import not_borne_out
from reteller.reading.annotation import ASSERTING
from reteller.reading.scene import Scene
from reteller.statements.claims import Fault
from reteller.statements.comparison import to_be
from reteller.statements.continuity import Continuity
from reteller.statements.rank import Rank
from reteller.statements.vocabulary import CONTINUITY

LASTING = ("still", "again", "remain", "remains", "remained")
HAVING = {"VBZ": "has", "VBP": "have", "VBD": "had"}


def propose_continuities(scene: Scene) -> None:
    sentence, line = scene.sentence, scene.line
    for start, end, instead in CONTINUITY.find(sentence.words):
        places, span = range(start, end), scene.span(range(start, end))
        if not scene.is_free(places) or not line.marks.may_be(places, ASSERTING):
            continue
        instead = to_be(sentence, start, is_past=True) if instead == "was" else instead
        if sentence.word(end - 1) in LASTING and not scene.witness.is_checking:
            scene.say(Continuity(span, instead))
        else:
            scene.faults.append(
                Fault(span, line.clauses[start], not_borne_out(scene, places), span, instead)
            )
            scene.settled.update(places)
    _propose_holding(scene)


def _propose_holding(scene: Scene) -> None:
    """ "holds the top spot" becomes "has the top spot" when another row takes it."""
    sentence = scene.sentence
    for run in scene.line.marks.runs(("HISTORY",)) if not scene.witness.is_checking else ():
        after = scene.span(range(run.stop, run.stop + 2)) if sentence.word(run.stop + 1) else None
        has_a_place = after and any(own.words.overlaps(after) for own in scene.of_kind(Rank))
        if has_a_place and scene.is_free(run) and (plain := HAVING.get(sentence.tag(run[0]))):
            scene.say(Continuity(scene.span(run), plain))
