from pathlib import Path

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
        "Dear Tom Reilly,",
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


@pytest.mark.parametrize(
    ("job", "told", "untold"),
    [
        ("company-credit-memo", ["## Sales down\n", "lost 33 jobs"], ["within policy"]),
        ("hospital-staff-bulletin", ["25,295 patients"], ["July was the busiest"]),
        ("salesperson-quarter-email", ["Hey Marcus", "$213,400"], ["Dana", "$187,500", "Mercer"]),
        ("school-trust-board-paper", ["149 pupils, or about one in five"], []),
        (
            "town-by-the-numbers-column",
            ["Ansel Ferry lost 545 residents", "The median age is 47.3", "has risen to 76%"],
            ["Millbrook"],
        ),
    ],
)
def test_whole_reports_on_other_subjects(job, told, untold):
    folder = Path(__file__).parents[2] / "benchmarks" / "jobs" / "matches" / "1" / job
    old, new = (next(folder.glob(f"{own}*")) for own in ("old", "new"))
    text = reteller.write(new, folder / "example.md", old).text
    assert [words for words in told if words not in text] == []
    assert [words for words in untold if words in text] == []


@pytest.mark.parametrize(
    ("job", "told", "untold"),
    [
        (
            "county-snapshot-bulletin",
            ["Vesper County had", "Renwick is the largest town"],
            ["Harlan", "Incomes top"],
        ),
        (
            "delivery-driver-note",
            ["Average of 131", "means a ride-along."],
            ["Worse than", "one is due"],
        ),
        ("hotel-quarter-email", [], ["will get it"]),
        (
            "retailer-results-wire",
            ["falls as sales grow", "52 weeks to 25 April", "net debt of £18.4 million"],
            ["unchanged its"],
        ),
    ],
)
def test_what_was_true_only_of_the_old_subject_goes(job, told, untold):
    folder = Path(__file__).parents[2] / "benchmarks" / "jobs" / "matches" / "2" / job
    old, new = (next(folder.glob(f"{own}*")) for own in ("old", "new"))
    text = reteller.write(new, folder / "example.md", old).text
    assert [words for words in told if words not in text] == []
    assert [words for words in untold if words in text] == []


def test_a_subject_among_its_peers_leaves_their_mean_alone(csv):
    peers = csv("Store,Sales\nLeeds,4120\nYork,4550\nHull,2980\nDerby,3510\n", "stores.csv")
    old, new = (
        [csv(f"Store,{name}\nManager,Sue Barr\nStaff,18\n", "visit.csv"), peers]
        for name in ("Leeds", "Hull")
    )
    like = "Sales at Leeds were 4,120. It ranks second for sales. The stores' average was 3,790."
    assert reteller.write(new, like, old).text == (
        "Sales at Hull were 2,980. It ranks fourth for sales. The stores' average was 3,790."
    )


def test_a_country_takes_its_adjective_with_it(write):
    table = "Country,Indicator,2024,2025\n{0},Growth (%),4.9,{1}\n{0},Debt (%),70,68\n"
    like = "# Brief: Kenya\n\nThe Kenyan economy had growth of 5.6%."
    text = write(like, table.format("Kenya", 5.6), table.format("Ghana", 3.1)).text
    assert text == "# Brief: Ghana\n\nThe Ghana economy had growth of 3.1%."


def test_a_list_names_nobody_twice(write):
    table = "Rep,Deals,Calls\nAnn Roy,{},9\nSam Abe,{},2\nTess Moll,{},8\nMay Lind,3,10\n"
    like = "Ann Roy led with 19 deals. Also closing deals were Sam Abe (12) and Tess Moll (11)."
    text = write(like, table.format(19, 12, 11), table.format(14, 9, 21)).text
    assert text.count("Ann Roy") == 1


BY_ANN = (
    "The power tool maker posted revenue of 610. The chief executive works from his office. "
    "Its main supplier is Ampy.\n\nSend questions to Ann."
)


@pytest.mark.parametrize(
    "details",
    [
        {"title": "Brightwell Tools, prepared by {}"},
        {"fields": "Company,Brightwell Tools\nPrepared by,{}\nYears,12"},
        {"fields": "Analyst,{}\nYears,12\nCurrency,Euro"},
    ],
)
def test_another_author_makes_no_other_subject(details, csv):
    def table(name, revenue):
        if title := details.get("title"):
            return csv(company(title.format(name), revenue))
        return [csv(details["fields"].format(name), "about.csv"), csv(FIGURES.format(revenue))]

    old = table("Ann Lee", 610)
    same, other = (reteller.write(table(name, 340), BY_ANN, old) for name in ("Ann Lee", "Bob Ray"))
    assert "his office" in same.text
    assert other.text == same.text.replace("Ann", "Bob")


def test_the_subjects_pronouns_are_not_given_to_its_author(csv):
    def table(name, tutor, attendance):
        return csv(f"Tutor,{tutor}\nPupil,{name}\nAttendance,{attendance}%\nMerits,4\n")

    like = "Aisha's attendance was 97%. Her merits came to 4.\n\nSend questions to Ann."
    text = reteller.write(
        table("Tom Reilly", "Bob Ray", 88), like, table("Aisha Khan", "Ann Lee", 97)
    )
    assert (
        text.text == "Tom's attendance was 88%. Tom's merits came to 4.\n\nSend questions to Bob."
    )


def test_a_source_that_the_new_table_names_stays(write):
    table = '"Source: Northern Survey"\nMeasure,{},England\nMedian age,{},40\nOwners %,{},61\n'
    like = "The median age in Deeping is 46. The figures are from the Northern Survey."
    text = write(like, table.format("Market Deeping", 46, 74), table.format("Shildon", 43, 58)).text
    assert text == "The median age in Shildon is 43. The figures are from the Northern Survey."


@pytest.mark.parametrize(
    ("label", "old", "new", "word"),
    [("Wind", "SW", "NE", "southwest"), ("Crew", "MNT", "OPS", "maintenance")],
)
def test_a_word_that_spells_out_a_code_gives_way_to_the_new_code(label, old, new, word, write):
    table = "Site,{0},Hours\nQuay,{1},{2}\nMill,{1},12\nElm,{1},9\n"
    like = f"The {word} {label.lower()} lasted 31 hours at Quay."
    text = write(like, table.format(label, old, 31), table.format(label, new, 27)).text
    assert text == f"The {new} {label.lower()} lasted 27 hours at Quay."


def test_a_heading_loses_only_a_year_that_no_table_has(write):
    table = "Measure,School,National\nPass rate,{},59\nAttendance,{},93"
    like = "## Exam results 2026: Oak School\n\nThe pass rate was 67."
    titles = {"like_title": "Oak School", "title": "Elm School"}
    text = write(like, table.format(67, 95), table.format(56, 91), **titles).text
    assert text.startswith("## Exam results: Elm School\n")


def test_both_ends_of_a_range_have_the_same_decimals(write):
    table = "$ millions,Amount\nGuidance low,{}\nGuidance high,{}"
    like = "Guidance is in the range of $2.4 billion to $2.45 billion."
    text = write(like, table.format(2400, 2450), table.format(1340, 1380)).text
    assert "$1.34 billion to $1.38 billion" in text


def test_another_person_gets_neither_the_pronouns_nor_the_verdict(write):
    table = "Technician,Job,Closed\n{0},Boiler,{1}\n{0},Pump,{2}"
    like = "Review of Dan Kovach. Kovach closed 243 jobs. He closed 143 boiler jobs. "
    like += "On these results he does not qualify for the bonus."
    old, new = table.format("Dan Kovach", 143, 100), table.format("Eva Albright", 150, 103)
    assert write(like, old, new).text.endswith("Albright closed 150 boiler jobs.")
