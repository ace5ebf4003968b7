import random
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from transformers import BertConfig, BertModel, BertTokenizer

from reteller.errors import InputError
from reteller.inference.annotator import PART, PARTS, ROLE, ROLES, Annotator
from reteller.lab.annotator.marks import parse_marked, read_marked

MARKS = Path(__file__).parents[2] / "benchmarks" / "marks"
SHOPS, VERBS = ["quay", "mill", "elm"], {"rose": "UP", "fell": "DOWN"}
PRESET = """
task = "annotator"
base = "{base}"
teacher = "none"
meaning = 16
[training]
batch_words = 120
learning_rate = 0.01
stages = [{{ epochs = 8, weights = {{ role = 1.0, part = 1.0, standing = 1.0, about = 1.0 }} }}]
"""


def test_a_marked_sentence_gives_roles_parts_and_links():
    line = "Quay [edged up|UP] to {£1.2m|level|Sales|Quay} [after the fair|CAUSE/EVENT]."
    sentence = parse_marked(line, ["Sales", "Costs", "Quay"])
    roles = dict(zip(sentence.words, sentence.choices[ROLE], strict=True))
    assert [list(roles[word]) for word in ("Quay", "edged", "up", "fair")] == [
        ["NEUTRAL"], ["UP"], ["UP"], ["CAUSE", "EVENT"],
    ]  # fmt: skip
    figure = sentence.words.index("1.2m")
    assert sentence.choices[PART][figure] == ["level"]
    assert sentence.links[figure] == ["Sales", "Quay"]
    assert sentence.is_standing is False


WORDS = st.lists(st.sampled_from(["sales", "were", "12", "May", ","]), min_size=1, max_size=3)


@given(st.lists(st.tuples(WORDS, st.sampled_from(ROLES)), min_size=1, max_size=5))
def test_marks_come_back_on_their_own_words(spans):
    sentence = parse_marked(" ".join(f"[{' '.join(words)}|{role}]" for words, role in spans), [])
    assert list(zip(sentence.words, sentence.choices[ROLE], strict=True)) == [
        (word, [role]) for words, role in spans for word in words
    ]


def test_an_unknown_role_is_named_with_its_file(tmp_path):
    (path := tmp_path / "notes.txt").write_text("Sales [rose|UPWARD].")
    with pytest.raises(InputError, match=r"notes\.txt: UPWARD is not one of"):
        list(read_marked(path))


def test_the_marked_reports_use_every_role_and_part():
    sentences = [own for report in read_marked(MARKS / "public-1.txt") for own in report]
    for head, names in ((ROLE, ROLES), (PART, PARTS)):
        assert {n for own in sentences for choice in own.choices[head] for n in choice} == set(
            names
        )


def toy_report(draw):
    """In lower case, which no teacher is asked to parse."""
    (first, second), verb = draw.sample(SHOPS, 2), draw.choice(list(VERBS))
    return (
        f"# sales || {' | '.join(SHOPS)}\n"
        f"{first} [{verb}|{VERBS[verb]}] {{12|change||{first}}} "
        f"and {second} took {{250|level||{second}}}\n"
        "= the figures exclude tax"
    )


def test_training_gives_an_annotator_that_has_learnt_its_marks(run, preset, tmp_path):
    words = [
        *SHOPS,
        *VERBS,
        "the",
        "figures",
        "exclude",
        "tax",
        "and",
        "took",
        "sales",
        "12",
        "250",
    ]
    pieces = {
        word: n for n, word in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words])
    }
    BertTokenizer(vocab=pieces).save_pretrained(tmp_path / "base")
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2}
    BertModel(BertConfig(vocab_size=len(pieces), num_hidden_layers=1, **sizes)).save_pretrained(
        tmp_path / "base"
    )
    (marks := tmp_path / "data" / "marks").mkdir(parents=True)
    draw = random.Random(0)
    (marks / "toy.txt").write_text("\n\n".join(toy_report(draw) for _ in range(60)))

    status, _, _ = run(f"train {preset(PRESET.format(base=tmp_path / 'base'))} --data data -o run")

    annotator = Annotator(tmp_path / "run")
    found = annotator(["mill", "fell", "7", "and", "elm", "took", "1,900"])
    assert status == 0
    assert found.best(ROLE)[:3] == ["NEUTRAL", "DOWN", "NEUTRAL"]
    assert [found.best(PART)[place] for place in (2, 6)] == ["change", "level"]
    assert found.about[6, 4] > 0.5 > found.about[6, 0]
    assert found.standing < 0.5 < annotator(["the", "figures", "exclude", "tax"]).standing
