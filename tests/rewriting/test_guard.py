import pytest

from reteller.documents.markdown import read_markdown
from reteller.rewriting.guard.rewordings import rewording_objections, strict_objections
from reteller.rewriting.guard.shortenings import shortening_objections
from reteller.rewriting.guard.summaries import (
    lost_reservations,
    report_objections,
    summary_objections,
)
from reteller.rewriting.guard.weighing import NOT_ENTAILED
from reteller.rewriting.source import Source

DOSE = "Dr Imre said on Monday that adults should not take more than 40 mg of the drug."
HIRE = "Room hire brought in £2,480, which was £340 more than in August."
MARGIN = "It had a gross margin of 42.0%, up from 40.0% in 2023."
REVENUE = "Revenue grew 14.2% to $9.6 million in 2024."
SHOPS = "Leeds took £900 in May, while York took £700."
WEATHER = "The fair made £900, notwithstanding the adverse weather."
LOAN = "The council lent the club £900, and the club now has £2,000."


@pytest.mark.parametrize(
    ("old", "new", "objection"),
    [
        ("40", "400", "no 400"),
        ("40", "fifty", "fifty mg"),
        ("mg", "g", "40 g"),
        ("Imre", "Vance", "Vance"),
        ("Monday", "Friday", "Friday"),
        (" not", "", "loses a negation"),
        ("more than", "less than", "bound"),
        ("should", "might", "adds a doubt"),
        ("adults", "dogs", "dogs"),
        ("Dr Imre", "She", "who “she” is"),
        ("drug.", "drug. Adults should not take the drug.", "the same twice"),
        ("drug.", "drug. It tastes sweet.", NOT_ENTAILED),
    ],
)
def test_a_changed_particular_is_named(old, new, objection):
    assert objection in " ".join(strict_objections(DOSE.replace(old, new), DOSE))


@pytest.mark.parametrize(
    ("source", "wrong", "objection"),
    [
        (HIRE, "Room hire was £2,480 more than it was in August.", "“£2,480” a change"),
        (MARGIN, "Its gross margin was 42.0% more than in 2023.", "a level for a change"),
        (REVENUE, "The company expects to make $9.6 million in 2024.", "adds a plan or a forecast"),
        (REVENUE, "Revenue will grow 14.2% to $9.6 million in 2024.", "the tense of"),
        (REVENUE, "Revenue grew 14.2% from $9.6 million in 2024.", "“from” for “to”"),
        (REVENUE, "Revenue fell 14.2% to $9.6 million in 2024.", "reverses the direction"),
        (REVENUE, "Profit grew 14.2% to $9.6 million in 2024.", "a figure of “Profit”"),
        (SHOPS, "Leeds took £700 in May. York took £900.", "swaps"),
        (SHOPS, "They took £900 in May. They took £700.", "who “they” is"),
        (LOAN, "The council lent the club £900. It now has £2,000.", "who “it” is"),
        (WEATHER, "The fair made £900 because of the weather.", "a cause for a concession"),
        ("Most shops beat their target.", "All shops beat their target.", "“all”"),
        ("Sales fell because the road shut.", "The road shut because sales fell.", "its effect"),
    ],
)
def test_a_figure_keeps_its_part_in_the_sentence(source, wrong, objection):
    assert objection in " ".join(strict_objections(wrong, source))
    assert any(rewording_objections(wrong, source))


@pytest.mark.parametrize(
    ("source", "faithful"),
    [
        (DOSE, DOSE.replace("40 mg", "forty milligrams")),
        (DOSE, DOSE.replace("more than", "over")),
        (DOSE, DOSE.replace("should not", "shouldn't")),
        (HIRE, "Room hire brought in £2,480. That was £340 more than in August."),
        (REVENUE, "In 2024, revenue rose by 14.2% to $9.6 million."),
        (SHOPS, "Leeds took £900 in May. York took £700."),
        (WEATHER, "The fair made £900 despite the bad weather."),
    ],
)
def test_the_same_facts_in_other_words_pass(source, faithful):
    assert list(rewording_objections(faithful, source)) == []


def test_a_plainer_word_passes():
    source = "He lived in a large dwelling near the river."
    assert list(strict_objections(source.replace("dwelling", "house"), source)) == []


def test_a_garbled_word_is_refused():
    assert "garbles" in " ".join(rewording_objections("Oscidian is sharp.", "Obsidian is sharp."))


def test_a_summary_may_not_give_one_subject_anothers_deed():
    text = "The mayor opened the fair at noon. A thief stole the prize cup from the tent."
    spliced = "The mayor stole the prize cup from the tent."
    assert NOT_ENTAILED in summary_objections(spliced, Source(read_markdown(text)), [1, 0])


def test_a_summary_may_not_move_a_figure_to_another_sentence():
    source = Source(read_markdown("The mill hired 12 bakers. The quay sold 30 boats."))
    assert list(summary_objections("The mill hired 12 bakers.", source, [0])) == []
    assert "no 30" in next(summary_objections("The mill hired 30 bakers.", source, [0]))


def test_a_summary_may_not_take_a_level_for_a_change():
    wrong = "Room hire brought in £2,480 more than in August."
    assert "a level for a change" in next(
        summary_objections(wrong, Source(read_markdown(HIRE)), [0])
    )


def test_a_reports_summary_may_not_join_two_sentences_figures():
    assert list(report_objections("Room hire brought in £2,480.", HIRE)) == []
    found = report_objections(
        "Leeds took £900 from 40 orders.", "Leeds took £900. It had 40 orders."
    )
    assert "it joins the figures of two sentences" in found


@pytest.mark.parametrize(
    ("source", "shorter", "lost"),
    [
        ("Excluding the sale of the depot, profit fell 6%.", "Profit fell 6%.", ["an exception"]),
        ("The deal will close if the bank agrees.", "The deal will close.", ["a condition"]),
        ("Hale hid the loan, although he denies it.", "Hale hid the loan.", ["a concession"]),
        ("However, profit fell 6%.", "Profit fell 6%.", []),
    ],
)
def test_a_summary_keeps_a_reservation(source, shorter, lost):
    assert list(lost_reservations(shorter, source)) == [f"it loses {kind}" for kind in lost]


@pytest.mark.parametrize(
    ("source", "wrong", "objection"),
    [
        ("Sales rose and costs fell.", "Sales fell and costs rose.", "what rose and what fell"),
        (
            "The mill did not reopen, and the quay closed.",
            "The mill reopened, and the quay did not close.",
            "moves a negation",
        ),
        ("The Annual Fair was opened by the mayor.", "Ann Lee opened the fair.", "name Ann"),
    ],
)
def test_a_word_elsewhere_in_the_source_is_no_excuse(source, wrong, objection):
    assert objection in " ".join(rewording_objections(wrong, source))


@pytest.mark.parametrize(
    ("source", "shorter", "passes"),
    [
        ("The hall was subsequently purchased by Lee.", "The hall was bought by Lee.", True),
        (
            "The hall, which the army used as a hospital in the war, is big.",
            "The hall is big.",
            False,
        ),
        ("The auditor wrongly accused Lee of fraud.", "The auditor accused Lee of fraud.", False),
        ("The wound showed no purulent discharge.", "There was no discharge.", False),
        ("It was the top show in its time slot.", "It was the top show.", False),
        ("Lee was a delegate during the war.", "Lee died during the war.", False),
    ],
)
def test_a_shortening_may_say_less_but_never_more(source, shorter, passes):
    assert any(shortening_objections(shorter, source)) != passes
