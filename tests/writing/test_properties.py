import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import reteller

SHOPS = ["Elm Street", "Mill Lane", "Quay", "Abbey"]
OLD = (
    "Shop,2023,2024\nElm Street,16900,17400\nMill Lane,18420,19800\n"
    "Quay,10200,11100\nAbbey,900,750\n"
)
SENTENCES = [
    "Sales rose 5.7% to **$49,050** in 2024, helped by the fair.",
    "Quay sold $11,100, an increase of $900 from 2023.",
    "Abbey fell 16.7% to $750.",
    "Elm Street accounted for 35% of sales.",
    "Elm Street sold more than Quay.",
    "Figures exclude tax.",
    "We opened 14 stalls.",
    "\n\nMill Lane led with nearly $20,000.\n\n",
]
examples = st.lists(st.sampled_from(SENTENCES), min_size=1, unique=True).map(" ".join)
figures = st.lists(
    st.tuples(st.integers(1, 30_000), st.integers(1, 30_000)), min_size=4, max_size=4
)
few = settings(max_examples=40)


def table(rows):
    return "Shop,2024,2025\n" + "".join(f"{shop},{a},{b}\n" for shop, (a, b) in rows)


@few
@given(examples)
def test_the_examples_own_table_gives_the_example_back(write, like):
    assert write(like, OLD, OLD, unsupported="keep").text == like


@few
@given(examples, figures, st.permutations(range(4)))
def test_the_order_of_rows_changes_nothing(write, like, numbers, order):
    rows = list(zip(SHOPS, numbers, strict=True))
    like += "\n\nAbbey sold $750."
    text = write(like, OLD, table(rows)).text
    assert f"Abbey sold ${numbers[3][1]:,}." in text
    assert write(like, OLD, table(rows[i] for i in order)).text == text


@few
@given(examples, figures)
def test_nothing_is_false_when_the_report_is_read_afresh(write, csv, like, numbers):
    new = table(zip(SHOPS, numbers, strict=True))
    report = write(f"{like}\n\nAbbey sold $750.", OLD, new)
    assert report.findings
    assert all(
        f.verdict == "true" and report.text[f.start : f.end] == f.text for f in report.findings
    )
    assert [f for f in reteller.check(report.text, csv(new)).findings if f.verdict == "false"] == []


# None of these can be true of TURNED, where Quay has fallen to be the smallest.
TURNED = table(zip(SHOPS, [(17400, 18650), (19800, 17900), (11100, 640), (750, 905)], strict=True))
ASSERTING = {
    "Quay sold {} $11,100.": ["a record", "an impressive", "a healthy", "an excellent"],
    "Quay {} sold $11,100.": ["again", "still", "happily", "remarkably", "comfortably"],
    "Quay {} to $11,100.": ["soared", "climbed", "edged up", "rebounded", "ballooned", "zoomed"],
    "Quay sold $11,100, {}.": [
        "its best year ever",
        "well above Abbey",
        "ahead of plan",
        "thanks to the fair",
        "a third straight rise",
        "more than we had hoped",
        "and queues were long",
    ],
}


@pytest.mark.parametrize(
    ("frame", "words"), [(frame, words) for frame, own in ASSERTING.items() for words in own]
)
def test_an_asserting_word_is_never_kept_unreported(frame, words, write):
    report = write(frame.format(words), OLD, TURNED)
    assert "$640" in report.text
    assert words not in report.text
    is_restated = any(f.origin and f.text != "$640" and f.text != "Quay" for f in report.findings)
    assert report.left_out or is_restated
