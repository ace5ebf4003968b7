import pytest

import reteller
from reteller.api.teaching import teach
from reteller.language.spans import Span
from reteller.writing.editing.edits import Action, StyleEdit

SOLD = "Quay sold $450 in May, because prices doubled and wages fell."


@pytest.mark.parametrize(
    ("action", "words", "said"),
    [
        (Action.CONSTANT, "$450", "$450"),
        (Action.STANDING, "Quay sold $450 in May", "$450”, “May"),
        (Action.RESTORE, "because prices doubled and wages fell", "fell"),
        (Action.CONFIRM, "$450", ""),
    ],
)
def test_the_user_and_the_assistant_get_one_notice_of_what_now_stays(action, words, said, csv):
    style = reteller.learn(SOLD, csv("Shop,April,May\nQuay,400,450\nMill,300,350"))
    change = StyleEdit(action, Span(SOLD.index(words), SOLD.index(words) + len(words)))
    notice = teach(style, change).notice
    assert notice == teach(style, change, by_assistant=True).notice
    assert f"“{said}”, whatever its table has" in notice if said else not notice
