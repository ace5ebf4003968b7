import pytest

import reteller

FIGURES = "Measure,This year,Last year\nRevenue,{},500\nStaff,40,38\n"


def company(title, revenue):
    return f'"{title}"\n' + FIGURES.format(revenue)


@pytest.mark.parametrize(
    ("like", "expected"),
    [
        ("Brightwell Tools Inc. (BWTL) had revenue of 610.", "Calloway Foods Corp. (CWFD) had"),
        ("Brightwell had revenue of 610.", "Calloway had revenue of 340."),
        ("The power tool maker posted revenue of 610.", "posted revenue of 340."),
    ],
)
def test_a_name_in_the_title_changes_with_it(write, like, expected):
    old, new = (
        company("Brightwell Tools Inc. (BWTL)", 610),
        company("Calloway Foods Corp. (CWFD)", 340),
    )
    text = write(f"# Brightwell Tools\n\n{like}", old, new).text
    assert expected in text
    assert "tool" not in text.lower()


def test_a_person_in_a_list_of_fields(csv):
    def table(name, attendance, mark):
        fields = csv(f"Pupil,{name}\nForm,Oak\nAttendance,{attendance}%\n", "pupil.csv")
        return [fields, csv(f"Subject,Mark\nMaths,{mark}\nFrench,62\n", "marks.csv")]

    like = "Dear Mr and Mrs Khan,\n\nAisha's attendance was 97%. Her best subject was Maths (84)."
    text = reteller.write(table("Tom Reilly", 88, 55), like, table("Aisha Khan", 97, 84)).text
    assert text.splitlines()[::2] == [
        "Dear Mr and Mrs Reilly,",
        "Tom's attendance was 88%. Tom's best subject was French (62).",
    ]


def test_a_town_that_heads_a_column_takes_its_local_colour_with_it(write):
    table = "Measure,{},England\nMedian age,{},40\nOwners %,{},61\n"
    like = "The median age in Deeping is 46. The town's largest employer is the Ampy factory."
    text = write(like, table.format("Market Deeping", 46, 74), table.format("Shildon", 43, 58)).text
    assert text == "The median age in Shildon is 43."


def test_titles_that_share_no_word(write):
    titles = {"like_title": "Oakhanger Academy", "title": "St Aldreth's School"}
    old, new = FIGURES.format(610), FIGURES.format(340)
    assert write("Oakhanger had revenue of 610.", old, new, **titles).text.startswith(
        "St Aldreth's had"
    )


def test_a_gap_between_two_columns_is_ranked(write):
    table = "Subject,School,National\nArt,{},76\nFrench,{},71\nMaths,{},50\n"
    like = "French was furthest behind, at 65 against 71."
    text = write(like, table.format(83, 65, 55), table.format(66, 74, 52)).text
    assert text == "Art was furthest behind, at 66 against 76."
