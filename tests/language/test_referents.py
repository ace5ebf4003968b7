import pytest

from reteller.language.pronouns import opening_pointer
from reteller.language.referents import is_a_time
from reteller.rewriting.lines import lines_of


@pytest.mark.parametrize(
    ("sentence", "pointer"),
    [
        ("Those figures pleased us.", "those"),
        ("“Its roof leaks.”", "its"),
        ("But they left.", "they"),
        ("Of these, four were sold.", "these"),
        ("Excluding this charge, we broke even.", "this"),
        ("This year we broke even.", ""),
        ("Sales rose this quarter.", ""),
        ("This report covers May.", ""),
        ("Items were sold.", ""),
        ("We know that sales rose.", ""),
    ],
)
def test_a_sentence_may_open_by_pointing_back(sentence, pointer):
    assert opening_pointer(sentence) == pointer


@pytest.mark.parametrize(
    ("text", "noun", "wanted"),
    [
        ("We saw a sharp fall in sales.", "fall", False),
        ("We met the terms of the lease.", "terms", False),
        ("We lost a quarter of the members.", "quarter", False),
        ("We dug up the far end.", "end", False),
        ("We left at the end of the day.", "end", True),
        ("We left in the summer term.", "term", True),
        ("We lost money in the quarter.", "quarter", True),
    ],
)
def test_a_word_of_two_senses_is_a_time_only_beside_one(text, noun, wanted):
    sentence = lines_of(text)[0].sentence
    place = next(at for at, word in enumerate(sentence.words) if noun in word.split())
    assert is_a_time(sentence, place) == wanted
