import pytest

import reteller
from reteller.documents.markdown import read_markdown
from reteller.rewriting.leading import main_sentences
from reteller.rewriting.source import Source

CLUB = (
    "Thank you all for coming. We sold 42 jars of jam at the gate. Income for the year was "
    "£14,320, which was £1,150 less than last year, and spending came to £17,905. This leaves "
    "a deficit of £3,585, which has been met from reserves. The raffle made a loss of £20. The "
    "roof cost £4,200 to repair. Fees were paid by 112 members."
)
FIRM = (
    "Revenue rose 8.4% to £46.2 million, which was due to demand in Germany. Orders rose 3% to "
    "£51 million. Margins fell from 34% to 31%. The group made a loss of £3.1 million, compared "
    "with a profit of £2.4 million a year earlier. Net debt was £18.7 million in May."
)
LETTER = (
    "Mr Okafor came in with chest pain. His pulse was 110 and he was given 300 mg of aspirin. "
    "The tests led to a diagnosis of angina. He should rest for four weeks. He must not drive. "
    "His daughter will visit him daily, and the practice nurse will call next week."
)


def extract(text, words=None):
    return reteller.summarize(text, words=words, method="extract").text


def test_a_small_first_figure_gives_way_to_the_result_and_what_it_leans_on():
    assert extract(CLUB, 22) == (
        "Income for the year was £14,320, and spending came to £17,905. "
        "This leaves a deficit of £3,585."
    )


def test_the_first_figure_and_the_loss_both_lead():
    summary = extract(FIRM)
    assert summary.startswith("Revenue rose 8.4% to £46.2 million")
    assert "a loss of £3.1 million" in summary


def test_where_only_one_fits_it_is_the_loss():
    assert extract(FIRM, 10) == "The group made a loss of £3.1 million."


def test_a_letter_keeps_its_diagnosis():
    assert "a diagnosis of angina" in extract(LETTER, 20)


@pytest.mark.parametrize("ending", ["", " The club said that it must go on."])
def test_news_has_no_main_sentences(ending):
    text = "The star was diagnosed with flu on tour. Fans waited outside the hall all night."
    assert main_sentences(Source(read_markdown(text + ending))) == []
