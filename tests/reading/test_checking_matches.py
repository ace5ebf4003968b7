"""`check` on a match: the words say whose each figure is."""

import pytest

import reteller

TEAMS = (
    "Team,H/A,Goals,HT,Shots,Corners,Att\nDeal United,H,3,2,17,9,412\nErith Athletic,A,4,0,9,3,412"
)
PLAYERS = """Player,Team,Goals,Saves
Kofi Mensah,Erith Athletic,3,0
Leo Park,Erith Athletic,1,0
Ned Shaw,Erith Athletic,0,7
Rob Tate,Deal United,2,0
Gus Hill,Deal United,1,0
"""
RESULT = "Erith beat Deal 4-3. "


@pytest.fixture
def flagged(csv):
    def check(text, verdict, tables=(TEAMS, PLAYERS)):
        table = [csv(own, f"sheet{at}.csv") for at, own in enumerate(tables)]
        findings = reteller.check(text, table).findings
        return {f.text: f.expected for f in findings if f.verdict == verdict}

    return check


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("Deal beat Erith 4-3.", {"beat": "lost to", "4": "3", "3": "4"}),
        ("Erith beat Deal 5-3.", {"5": "4"}),
        ("Erith outshot Deal 17-9.", {"outshot": "were outshot by", "17": "9", "9": "17"}),
        (RESULT + "The visitors led 2-0 at half-time.", {"led": "trailed", "2": "0", "0": "2"}),
        (RESULT + "Kofi Mensah scored twice.", {"twice": "three times"}),
        (RESULT + "Ned Shaw made nine saves.", {"nine": "seven"}),
        (RESULT + "Erith had 17 shots.", {"17": "9"}),
        (RESULT + "Rob Tate (3) and Gus Hill scored for Deal.", {"3": "2"}),
        (RESULT + "A crowd of 500 watched.", {"500": "412"}),
    ],
)
def test_what_is_wrong_is_false_and_not_confirmed(text, wrong, flagged):
    assert flagged(text, "false") == wrong


@pytest.mark.parametrize(
    "sentence",
    [
        "Deal outshot Erith 17-9 and led 2-0 at half-time.",
        "Erith trailed 2-0 at half-time. They lost the corner count 9-3.",
        "Kofi Mensah scored twice in the second half.",
        "Rob Tate scored three goals last week.",
        "Erith allowed 17 shots.",
        "Deal beat Erith 2-0 in the previous meeting.",
        "Rob Tate and Gus Hill combined for three goals.",
    ],
)
def test_what_may_be_true_is_not_false(sentence, flagged):
    assert flagged(RESULT + sentence, "false") == {}


def test_a_column_is_known_by_its_sports_words(flagged):
    table = "Team,R,H,E,LOB\nDayton Owls,5,9,1,8\nAkron Miners,2,6,0,4"
    text = "The Owls beat the Miners 5-2. Dayton stranded eight runners."
    assert "eight" in flagged(text, "true", [table])
    assert flagged(text.replace("eight", "four"), "false", [table]) == {"four": "eight"}
