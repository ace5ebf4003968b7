import pytest

from reteller.documents.markdown import read_markdown
from reteller.rewriting.guard.rewordings import rewording_objections, strict_objections
from reteller.rewriting.guard.summaries import report_objections, summary_objections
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


def test_a_reports_figure_keeps_its_reservation_in_a_summary():
    assert list(report_objections("Room hire brought in £2,480.", HIRE)) == []
    source = "Excluding the sale of the depot, profit fell 6%."
    assert "it loses an exception" in report_objections("Profit fell 6%.", source)
