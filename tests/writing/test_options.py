import pytest

import reteller

OLD, NEW = "Year,Costs\n2023,90\n2024,80\n", "Year,Costs\n2023,90\n2024,80\n2025,95\n2026,70\n"
LIKE = "Costs fell to $80 in 2024, due to cheaper fuel."


def test_mark_and_keep_leave_the_passage_but_report_it(write):
    marked, kept = (write(LIKE, OLD, NEW, unsupported=how) for how in ("mark", "keep"))
    assert marked.text == "Costs fell to $70 in 2026, [UNSUPPORTED: due to cheaper fuel]."
    assert kept.text == "Costs fell to $70 in 2026, due to cheaper fuel."
    assert [f.text for f in kept.findings if f.verdict == "unsupported"] == ["due to cheaper fuel"]
    assert any("cheaper fuel" in warning for warning in kept.warnings)


def test_a_gap_stands_for_what_is_left_out(write):
    like = f"{LIKE} In 2023 costs were $924, or $3.17 a head."
    old, new = (table.replace("90", "924") for table in (OLD, NEW))
    report = write(like, old, new, unsupported="gap")
    assert report.text == (
        "Costs fell to $70 in 2026, [cause]. In 2025 costs were $95, or [figure] a head."
    )
    assert [passage.text for passage in report.left_out] == ["due to cheaper fuel", "$3.17"]


def test_the_period_and_the_cause_can_be_given(write):
    report = write(LIKE, OLD, NEW, period="2025", replacements={"cheaper fuel": "higher wages"})
    assert (report.text, report.left_out) == ("Costs rose to $95 in 2025, due to higher wages.", [])


def test_a_date_that_no_table_holds_goes_unless_the_period_is_given(write):
    tables = "Region,Sold\nNorth,5\nSouth,7\n", "Region,Sold\nNorth,6\nSouth,7\n"
    assert write("North sold 5 in May.", *tables).text == "North sold 6."
    assert write("North sold 5 in May.", *tables, period="June").text == "North sold 6 in June."


def test_titles_swap_a_name(write):
    titles = {"like_title": "Costs in North Vale 2024", "title": "Costs in Eastings 2026"}
    assert (
        write("North Vale's costs were $80.", OLD, NEW, **titles).text
        == "Eastings' costs were $70."
    )


def test_an_example_needs_no_table_of_its_own(examples):
    folder = examples / "bakery"
    blind = reteller.write(folder / "june.csv", folder / "may.md")
    assert (
        blind.text
        == reteller.write(folder / "june.csv", folder / "may.md", folder / "may.csv").text
    )
    assert "read against the new table's May" in blind.warnings[0]


def test_without_its_table_the_examples_period_is_the_proof(write):
    table = "Month,Revenue,Costs\n2025-04,900,610\n2025-05,980,655\n2025-06,1040,700\n"
    assert write("We took in $980 in May.", None, table).text == "We took in $1,040 in June."


def test_without_its_table_a_figure_one_off_the_old_one_is_still_new(write):
    table = "Month,Members\n2025-07,5120\n2025-08,5260\n2025-09,5259\n"
    text = write("Membership grew by 140 to 5,260 in August.", None, table).text
    assert text == "Membership declined by 1 to 5,259 in September."


def test_without_any_proof_only_what_is_sure_is_written(write):
    table = "Month,Revenue,Costs\n2025-06,1040,700\n"
    report = write("Costs were $655. The figure to remember is $980.", None, table)
    assert report.text == "Costs were $700."
    assert "words alone" in report.warnings[0]


def test_players_follow_their_team_across_sheets(csv):
    def sheets(teams, players):
        return [
            csv(f"Team,Goals\n{teams}", "teams.csv"),
            csv(f"Player,Team,Shots\n{players}", "players.csv"),
        ]

    old = sheets("Rovers,3\nUnited,1\n", "Al Ames,Rovers,6\nBo Birch,Rovers,2\nCy Cole,United,9\n")
    new = sheets("City,0\nTown,2\n", "Di Dunn,City,8\nEd East,Town,4\nFi Ford,Town,5\n")
    report = reteller.write(new, "Rovers beat United 3-1. Al Ames had 6 shots for Rovers.", old)
    assert report.text == "Town beat City 2-0. Fi Ford had 5 shots for Town."


@pytest.mark.parametrize(
    ("like", "old", "new", "warning"),
    [
        (
            "Quay sold 5.",
            "Shop,Sold\nQuay,5\nMill,7\n",
            "Shop,Sold\nQuay,5\nMill,7\nAbbey,1\n",
            "new in the table: Abbey",
        ),
        (
            "Quay sold 5.",
            "Shop,Sold\nQuay,5\nMill,7\n",
            "Shop,Sold\nQuay,5\n",
            "gone from the table: Mill",
        ),
        (
            "Quay sold 5.",
            "Shop,Sold\nQuay,5\nMill,7\n",
            "Shop,Sold\nQuay,5\nMill,70\n",
            "Mill went from 7 to 70",
        ),
        ("Costs were $80.", OLD, "Year,Costs\n2024,85\n2025,95\n", "was 80 and is now 85"),
        (
            "Mill led with 7.",
            "Shop,Sold\nQuay,5\nMill,7\nPier,1\n",
            "Shop,Sold\nQuay,9O\nMill,8\nPier,2\n",
            "not a number: “9O”",
        ),
    ],
)
def test_warnings(like, old, new, warning, write):
    assert any(warning in given for given in write(like, old, new).warnings)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"period": "2031"}, "has no 2031: it runs from 2023 to 2026"),
        ({"period": "soon"}, "can't read 'soon' as a period"),
        ({"replacements": {"diesel": "gas"}}, "doesn't contain"),
        ({"unsupported": "hide"}, "drop, mark, keep"),
        ({"title": "Costs"}, "both titles"),
    ],
)
def test_bad_options(options, message, write):
    with pytest.raises(reteller.InputError, match=message):
        write(LIKE, OLD, NEW, **options)


def test_an_unrelated_table_is_refused(write):
    with pytest.raises(reteller.TableError, match="shares no row or column"):
        write(LIKE, OLD, "Planet,Moons\nMars,2\n")


def test_a_leader_without_a_name_is_not_told(write):
    old, new = "Shop,Sold\nQuay,51\nMill,70\n", "Shop,Sold\nQuay,62\nMill,70\n,99\nPier,3\n"
    text = write("Quay sold 51.\n\nMill led with 70.", old, new).text
    assert text.startswith("Quay sold 62.")
    assert "99" not in text


def test_a_sum_with_a_gap_is_not_told(write):
    old, new = (
        "Shop,2023,2024\nQuay,50,60\nMill,150,190\n",
        "Shop,2024,2025\nQuay,60,70\nMill,n/a,200\n",
    )
    assert write("Sales rose 25% to 250 in 2024. Quay sold 60.", old, new).text == "Quay sold 70."


def test_whoever_led_in_a_tie_leads_again_on_the_same_table(write):
    table = "Shop,Orders\nAbbey,48\nQuay,48\nMill,3\n"
    assert write("Quay led with 48 orders.", table, table).text == "Quay led with 48 orders."


def test_a_false_figure_in_the_users_own_words_gets_one_warning(write):
    old, new = "Shop,April,May\nElm,10,12\nQuay,5,7", "Shop,May,June\nElm,12,15\nQuay,7,8"
    replacements = {"The oven broke.": "Quay sold 9 in June."}
    report = write("Elm sold 12 in May. The oven broke.", old, new, replacements=replacements)
    assert report.warnings == ["your “9” is false: the table says 8 (table › Quay › June)"]


def test_tables_given_the_wrong_way_round_get_a_warning(write):
    earlier, later = "Shop,2023,2024\nElm,10,12\nQuay,5,7", "Shop,2024,2025\nElm,12,15\nQuay,7,8"
    assert "wrong way round" in " ".join(write("Elm sold 15.", later, earlier).warnings)
    assert write("Elm sold 12.", earlier, later).warnings == []


@pytest.mark.parametrize("header", ["", "2026-09-26"])
def test_new_figures_under_no_next_period_are_named(header, write):
    old = "Shop,Jun 2026,Jul 2026,Aug 2026\nQuay,1090,1150,1210\nMill,880,910,940\n"
    added = zip(old.splitlines(), (header, 1190, 975), strict=True)
    new = "".join(f"{line},{cell}\n" for line, cell in added)
    report = write("Quay took 1,210 in August.", old, new)
    assert any("still of Aug 2026; no next period heads" in own for own in report.warnings)
