import pytest

from reteller.language.agreement import article_for, noun_for, verb_for


@pytest.mark.parametrize(
    ("following", "article"),
    [
        ("8%", "an"),
        ("11-day", "an"),
        ("110-day", "a"),
        ("$18,000", "an"),
        ("1,800", "a"),
        ("hour", "an"),
        ("unit", "a"),
    ],
)
def test_article(following, article):
    assert article_for(following) == article


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("loss", "losses"),
        ("delivery", "deliveries"),
        ("person", "people"),
        ("kg", "kg"),
        ("save", "saves"),
        ("reserve", "reserves"),
        ("half", "halves"),
    ],
)
def test_noun(one, many):
    assert (noun_for(many, plural=False), noun_for(one, plural=True)) == (one, many)


@pytest.mark.parametrize(
    ("one", "many"), [("was", "were"), ("carries", "carry"), ("reaches", "reach")]
)
def test_verb(one, many):
    assert (verb_for(many, "VBP", plural=False), verb_for(one, "VBZ", plural=True)) == (one, many)
