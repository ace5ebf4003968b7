import reteller


def markdown(*rows):
    header, *body = (f"| {row.replace(',', ' | ')} |" for row in rows)
    return "\n".join([header, "|---" * header[1:].count("|") + "|", *body, ""])


def test_a_markdown_table_is_the_examples_own(write):
    like = "Quay rose 25%.\n\n" + markdown("Shop,April,May", "Quay,$400,$500", "Mill,$310,$300")
    report = write(like, None, "Shop,May,June\nMill,300,330\nQuay,500,450\nPier,20,30")
    assert report.text == "Quay fell 10%.\n\n" + markdown(
        "Shop,May,June", "Quay,$500,$450", "Mill,$300,$330", "Pier,$20,$30"
    )


def test_a_league_table_is_ordered_again(write):
    like = markdown("Pos,Club,Points", "1,Owls,30", "2,Rams,27", "3,Elks,21")
    report = write(like, None, "Club,Points\nElks,34\nOwls,31\nRams,27")
    assert report.text == markdown("Pos,Club,Points", "1,Elks,34", "2,Owls,31", "3,Rams,27")


def test_a_run_of_periods_moves_on_as_a_whole(write):
    like = markdown("Year,Sales", "2021,110", "2022,125", "2023,137", "2024,149")
    report = write(like, None, "Year,Sales\n2021,110\n2022,125\n2023,137\n2024,149\n2025,163")
    assert report.text == markdown("Year,Sales", "2022,125", "2023,137", "2024,149", "2025,163")


def test_a_table_of_something_else_is_not_taken_for_the_examples_own(write):
    contacts = markdown("Desk,Contact", "Press,Front office")
    report = write(f"Quay sold $500 in May.\n\n{contacts}", None, "Shop,May,June\nQuay,500,450")
    assert report.text == f"Quay sold $450 in June.\n\n{contacts}"


def test_a_cells_period_is_its_columns_even_where_the_values_agree(write, csv):
    like = markdown("Shop,April,May", "Quay,400,400", "Mill,310,300")
    new = "Shop,May,June\nQuay,400,450\nMill,300,330"
    assert (text := write(like, None, new).text) == markdown(*new.split())
    assert reteller.check(text, csv(new)).passes(strict=True)
