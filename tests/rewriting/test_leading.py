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
ALLOTMENTS = (
    "I am pleased to present the accounts of the Harbury Allotment Society for the year ended 31 "
    "March 2026. Total income amounted to £18,420, an increase of 6% on the previous year, "
    "principally owing to the revised plot rents. Expenditure rose to £21,075, which resulted in a "
    "deficit of £2,655. The deficit is attributable almost entirely to the replacement of the "
    "water main, for which no provision had been made. Although the parish council has indicated "
    "that it may contribute £1,500 towards the work, nothing has been received to date. Our "
    "reserves now stand at £7,310, which is below the six months of running costs that our "
    "constitution requires. Eleven members remain in arrears, and their tenancies will be "
    "terminated unless payment is received prior to 30 June. The committee therefore recommends "
    "that the annual rent be raised from £45 to £52 with effect from October. I am indebted to "
    "Mrs. Okafor, who examined the accounts and found no material errors."
)
LETTER = (
    "Mr Okafor came in with chest pain. His pulse was 110 and he was given 300 mg of aspirin. "
    "The tests led to a diagnosis of angina. He should rest for four weeks. He must not drive. "
    "His daughter will visit him daily, and the practice nurse will call next week."
)


def key_finding(text):
    return main_sentences(Source(read_markdown(text)))[0][-1].text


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


@pytest.mark.parametrize(
    "other",
    [
        "Last year we made a loss of £3m.",
        "Last year, we made a loss of £3m.",
        "In 2019 we made a loss of £3m.",
        "We avoided a loss of £3m.",
        "We did not make a loss of £3m.",
        "We expect a loss of £3m.",
        "A loss of £3m is expected.",
        "We could make a loss of £3m.",
        "The loss will be £3m.",
        "The forecast deficit is £3m.",
        "The budget shows a deficit of £3m for next year.",
        "Sales were £9m, against a loss of £3m.",
        "Sales were £9m (2023: loss of £3m).",
    ],
)
def test_a_loss_of_another_time_or_mood_is_no_key_finding(other):
    assert key_finding(f"Profit was £2m in 2024. {other}") == "Profit was £2m in 2024."


@pytest.mark.parametrize(
    "loss",
    [
        "We made a loss of £3m against £2m last year.",
        "The loss of £3m was larger than last year.",
        "Sales were down on last year, leaving a loss of £3m.",
        "The annual loss was £3m.",
        "The loss narrowed from £4m to £3m.",
        "The deficit of £3m will be met from reserves.",
        "We did not meet the target and made a loss of £3m.",
        "I regret to report a loss of £3m.",
        "In 2024 we made a loss of £3m.",
    ],
)
def test_the_periods_own_loss_goes_before_a_profit(loss):
    assert key_finding(f"The shop made a profit of £2m. {loss}") == loss


def test_an_extract_has_no_thanks_and_nothing_unnamed():
    summary = extract(ALLOTMENTS, 50)
    assert "a deficit of £2,655" in summary
    assert "indebted" not in summary
    assert "the work" not in summary or "water main" in summary


def test_a_letter_keeps_its_diagnosis():
    assert "a diagnosis of angina" in extract(LETTER, 20)


@pytest.mark.parametrize("ending", ["", " The club said that it must go on."])
def test_news_has_no_main_sentences(ending):
    text = "The star was diagnosed with flu on tour. Fans waited outside the hall all night."
    assert main_sentences(Source(read_markdown(text + ending))) == []
