"""No edit raises, whatever order the words are in and wherever they stop."""

import random

import pytest

from reteller.language.words import capitalised
from reteller.rewriting.editing.actions import unpacked_actions
from reteller.rewriting.editing.changes import applied
from reteller.rewriting.editing.details import cuts
from reteller.rewriting.editing.plain_words import plain_words
from reteller.rewriting.editing.splitting import splits
from reteller.rewriting.editing.statistics import without_statistics
from reteller.rewriting.editing.voice import active_voice
from reteller.rewriting.lines import lines_of

SENTENCES = [
    "We built 42 homes, of which 18 were sold to the council and the rest went to tenants in May.",
    "Although sales rose by 4%, profit fell by 9%, which we regard as high.",
    "Costs came to £900, leaving a surplus of £50 and thereby allowing us to hire.",
    "Prices rose by 4%, with fares rising most and rents falling 3%, 98 of them in York.",
    "The mill, which was built in 1962, had a total of 40 looms and was sold, having lost £2m.",
    "The margin was 42%, up from 40%, mainly because of cheap fuel, against a target of 45%.",
    "The appeal raised £900, including £40 in gifts, or 26% of the total, as rain cut sales.",
    "However, the budget was approved by the board after the installation of new meters.",
    "There was a 4% increase in claims, and we carried out a review of the accounts.",
    "An inspection of the roof was carried out prior to the sale, which amounted to £500.",
    "Pain fell in a large number of trials (RR 0.8, 95% CI 0.7 to 0.9; p = 0.04; 3 trials).",
    "Acme is a famous firm, based in Leeds, that is required to quickly purchase additional vans.",
]
EDITS = (
    splits,
    plain_words,
    unpacked_actions,
    active_voice,
    without_statistics,
    lambda line: cuts(line, ["It was."]),
)
JUMBLES = 25  # of each sentence


def truncated(words):
    """Without each possible beginning, and each possible end."""
    return [part for at in range(1, len(words)) for part in (words[at:], words[:at])]


def jumbled(words, chance):
    """Turned about a place, with a gap in it, or with a stretch shuffled."""
    start, end = sorted(chance.sample(range(len(words)), 2))
    before, inside, after = words[:start], words[start:end], words[end:]
    shuffled = chance.sample(inside, len(inside))
    return chance.choice([inside + after + before, before + after, before + shuffled + after])


@pytest.mark.parametrize("seed", range(len(SENTENCES)))
def test_no_edit_raises_on_a_shuffled_or_truncated_sentence(seed):
    chance = random.Random(seed)
    words = SENTENCES[seed].removesuffix(".").replace(", ", " , ").split()
    texts = [(own, ".") for own in truncated(words)]
    texts += [(jumbled(words, chance), chance.choice([".", ".", ""])) for _ in range(JUMBLES)]
    for own, stop in texts:
        text = capitalised(" ".join(own).replace(" ,", ",")) + stop
        for change in (c for line in lines_of(text) for find in EDITS for c in find(line)):
            assert all(0 <= span.start <= span.end <= len(text) for span, _ in change), text
            assert applied(text, [change]) != text
