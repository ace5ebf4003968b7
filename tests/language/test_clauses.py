import random
import re

import pytest

from reteller.inference.grammar import parse_sentence, tag_tokens
from reteller.language.cutting import rejoin, token_edits, widen
from reteller.language.spans import Span
from reteller.language.tokens import NUMBER


def parse(text):
    return parse_sentence(text, tag_tokens(text, Span(0, len(text))), {})


def cut(text, sentence, clause):
    cuts = widen(sentence.root, {clause})
    for span, new in sorted(token_edits(sentence, *rejoin(sentence, cuts)), reverse=True):
        text = text[: span.start] + new + text[span.end :]
    return text


def without(text, word):
    sentence = parse(text)
    return cut(text, sentence, sentence.root.innermost(sentence.words.index(word)))


@pytest.mark.parametrize(
    ("text", "word", "left"),
    [
        ("Costs fell to 80, mainly due to cheaper fuel.", "fuel", "Costs fell to 80."),
        ("We sold 5 pies, 6 buns and 7 tarts.", "tarts", "We sold 5 pies and 6 buns."),
        ("We sold 5 pies, 6 buns, and 7 tarts.", "buns", "We sold 5 pies and 7 tarts."),
        ("We sold 5 pies, 6 buns and 7 tarts.", "pies", "We sold 6 buns and 7 tarts."),
        ("North sold 5, while South sold 7.", "north", "South sold 7."),
        ("Quay, which reopened, sold 7.", "reopened", "Quay sold 7."),
        ("Quay sold 7 (a record) in May.", "record", "Quay sold 7 in May."),
    ],
)
def test_a_clause_goes_with_its_connective(text, word, left):
    assert without(text, word) == left


@pytest.mark.parametrize(
    ("text", "word", "left"),
    [
        ("Sales fell sharply during the heatwave.", "heatwave", "Sales fell sharply."),
        ("During the heatwave we sold 40 pies.", "heatwave", "we sold 40 pies."),
        ("Sales, despite the rain, rose by 40.", "rain", "Sales rose by 40."),
        ("Grain rose 4% on the back of an early harvest.", "harvest", "Grain rose 4%."),
        ("Sales rose by 40 after the shop reopened.", "reopened", "Sales rose by 40."),
        ("Sales rose by 40, beating the forecast.", "forecast", "Sales rose by 40."),
        ("Prices rose 3%, the bureau said.", "bureau", "Prices rose 3%."),
        ("Sales rose by 40 and beat the budget.", "rose", "Sales beat the budget."),
        ("Quay sold 9, which was a record, and hired 2.", "record", "Quay sold 9, and hired 2."),
        ("Waste is down, too: litter fell to 8%.", "waste", "litter fell to 8%."),
        ("Scrap 2.4%, vs 1.9% last week", "week", "Scrap 2.4%"),
        ("Top hazard: housekeeping, 4 of the 7", "7", "Top hazard: housekeeping"),
    ],
)
def test_what_can_go_leaves_no_stump(text, word, left):
    assert without(text, word) == left


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Output met or beat the budget.", "budget"),
        ("The parcels were packed and sent to Leeds.", "packed"),
        ("The largest fall was in burglary.", "burglary"),
        ("The rise came after the shop reopened.", "reopened"),
        ("That took the total to 40.", "40"),
        ("Sales in the north rose by 40.", "north"),
        ("Food and drink made 40.", "drink"),
        ("Top hazard: housekeeping", "housekeeping"),
    ],
)
def test_what_is_needed_takes_its_clause_along(text, word):
    assert without(text, word) == ""


@pytest.mark.parametrize(
    ("text", "word", "subject"),
    [
        (
            "The share of trains that ran on time rose to 80%.",
            "80",
            "The share of trains that ran on time",
        ),
        ("How did the northern shops do in May?", "may", "the northern shops"),
        ("Over the past year 140 people have left.", "left", "140 people"),
        ("Profit fell after costs rose by 40.", "40", "costs"),
    ],
)
def test_a_word_finds_its_subject(text, word, subject):
    sentence = parse(text)
    places = sentence.subject(sentence.root.innermost(sentence.words.index(word)))
    assert sentence.span_of(places).of(text) == subject


def test_an_atom_is_one_node_of_the_dependencies():
    text = "Elm Street sold 5kg of new pies."
    atoms = {Span(0, 10): "NNP", Span(16, 17): NUMBER}
    sentence = parse_sentence(text, tag_tokens(text, Span(0, len(text))), atoms)
    assert sentence.words[:4] == ["elm street", "sold", "5", "kg"]
    assert [sentence.governor(place) for place in range(4)] == [1, None, 3, 1]
    assert [sentence.relation(place) for place in range(3)] == ["nsubj", "ROOT", "nummod"]
    assert sentence.subtree(3) == range(2, 7)


@pytest.mark.parametrize(
    ("text", "noun", "verbs"),
    [
        ("Two shops in the north were open and have grown.", "shops", ["were", "have"]),
        ("There were 5 cases that are still open.", "cases", ["were", "are"]),
        ("The share of trains was 80%.", "trains", []),
    ],
)
def test_a_noun_finds_the_verbs_that_agree_with_it(text, noun, verbs):
    sentence = parse(text)
    assert [sentence.word(i) for i in sentence.verbs_of(sentence.words.index(noun))] == verbs


STRETCHES = [
    "sales rose to 5", "the shop", "in May", "due to rain", "adding 7 points", "which was a record",
    "compared with 9", "up 4%", "Quay sold 5 pies", "6 buns", "was", "the bureau said", "to",
    "after it shut", "from 3", "North", "fell", "year-on-year",
]  # fmt: skip
JOINTS = [" ", " ", " ", ", ", ", ", " and ", ", and ", "; ", ": ", " — ", ", while ", ", or "]


def random_sentence(chance, depth=0):
    text = chance.choice(STRETCHES)
    for _ in range(chance.randrange(3 if depth else 7)):
        if depth < 2 and chance.random() < 0.15:
            text += chance.choice([" ({})", " ({})", " “{}”"]).format(
                random_sentence(chance, depth + 1)
            )
        else:
            text += chance.choice(JOINTS) + chance.choice(STRETCHES)
    return text


@pytest.mark.parametrize("seed", range(4))
def test_nodes_nest_and_any_cut_leaves_the_punctuation_sound(seed):
    chance = random.Random(seed)
    for text in (random_sentence(chance) + "." for _ in range(50)):
        sentence = parse(text)
        for clause in sentence.root.walk():
            inner = [place for child in clause.children for place in child.places]
            assert clause.lead <= clause.start < clause.end, text
            assert inner == sorted(set(inner) & set(clause.places)), text
            left = cut(text, sentence, clause)
            assert (left.count("("), left.count("“")) == (left.count(")"), left.count("”")), text
            assert not re.search(r"(^|[,;:—(“]) ?[,;:—.)”]", left), (text, left)


@pytest.mark.parametrize(
    "text", [".", "( )", "and", ", ;", ") 5 (", "5 ; ; and", '" "', "a " * 130]
)
def test_any_text_parses(text):
    assert parse(text).root.places == range(len(text.split()))
