"""What a user is told of words that were left out."""

import reteller
from reteller.api.teaching import teach
from reteller.language.spans import Span
from reteller.writing.editing.edits import Action, StyleEdit

OLD = "Shop,April,May\nElm,16000,17400\nMill,19300,19800\n"
NEW = "Shop,May,June\nElm,17400,18650\nMill,19800,17900\n"
LISTING = """| Shop | April | May | Change |
| - | - | - | - |
| Elm | 16,000 | 17,400 | ▲ 8.8% |
| Mill | 19,300 | 19,800 | ▲ 2.6% |
"""


def test_the_empty_cell_is_named_with_the_remedy(write):
    report = write(f"Sales were $37,200, up 5.4%.\n\n{LISTING}", OLD, NEW + "Pier,,500\n")
    assert [own.text for own in report.left_out] == [
        "up 5.4%",
        "Pier, under the example's April",
        "Pier, under the example's Change",
    ]
    assert {own.reason for own in report.left_out} == {
        "the new table has no value for Pier › May: fill that cell, with 0 if there was none"
    }


def test_a_column_of_arrows_is_worked_out_without_the_old_table(write):
    report = write(f"Mill rose 2.6%.\n\n{LISTING}", None, NEW)
    assert report.text.startswith("Mill fell 9.6%.")
    assert "| 18,650 | ▲ 7.2% |" in report.text and not report.left_out


def test_a_size_that_turns_negative_says_so(csv):
    style = reteller.learn("The spread came to $2,400.", csv(OLD))
    style, _ = teach(style, StyleEdit(Action.BIND, Span(19, 25), "cell('Mill') - cell('Elm')"))
    (passage,) = reteller.write(csv(NEW), style).left_out
    assert "would now be negative, -$750" in passage.reason
