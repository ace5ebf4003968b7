import pytest
from hypothesis import given
from hypothesis import strategies as st

from reteller.documents.markdown import read_markdown
from reteller.language.spans import Edit, Span


def replaced(source, old, new):
    document = read_markdown(source)
    start = document.prose.index(old)
    return document.apply([Edit(Span(start, start + len(old)), new)])[0]


@pytest.mark.parametrize(
    ("source", "old", "new", "result"),
    [
        ("Sales were **$5** million.", "$5 million", "$7 million", "Sales were **$7** million."),
        ("See [5 shops](http://x.test/5).", "5", "6", "See [6 shops](http://x.test/5)."),
        ("Up 5, *a record*.", ", a record", "", "Up 5."),
        ("- one\n- two\n- three\n", "two", "", "- one\n- three\n"),
        ("One.\r\n\r\nTwo.\r\n\r\nThree.\r\n", "Two.", "", "One.\r\n\r\nThree.\r\n"),
    ],
)
def test_an_edit_leaves_the_markup_whole(source, old, new, result):
    assert replaced(source, old, new) == result


def test_code_and_addresses_are_not_prose():
    assert "5" not in read_markdown("Run `make 5` at https://x.test/5.\n\n```\n5\n```\n").prose


@given(st.text("ab1 *_`[]()#>-|\n\\&;", max_size=60).filter(str.strip))
def test_no_edits_give_the_source_back(source):
    assert read_markdown(source).apply([])[0] == source


def test_text_can_be_added_at_the_very_end():
    assert read_markdown("One.").apply([Edit(Span(4, 4), " Two.")])[0] == "One. Two."
