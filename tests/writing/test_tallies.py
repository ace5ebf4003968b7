HEADER = "Ticket ID,Opened,Technician,Status,Hours\n"


def tickets(first_day, *lines):
    rows = (f"T-{n},2025-10-{first_day + n % 5:02},{line}\n" for n, line in enumerate(lines))
    return HEADER + "".join(rows)


OLD = tickets(
    6,
    *["Amira,Closed,3", "Amira,Closed,9", "Amira,Closed,4", "Amira,Closed,6", "Amira,Open,7"],
    *["Ben,Closed,12", "Ben,Open,1"],
)
NEW = tickets(
    13,
    *["Ben,Closed,3", "Ben,Closed,9", "Ben,Closed,14", "Ben,Closed,6", "Ben,Closed,11"],
    *["Ben,Closed,2", "Amira,Closed,10", "Amira,Open,1"],
)


def test_a_leaders_tallies_follow_the_new_leader(write):
    text = write("Amira handled the most tickets, 5.", OLD, NEW).text
    assert text == "Ben handled the most tickets, 6."


def test_lines_are_counted_by_a_limit_that_the_text_states(write):
    text = write("We logged 7 tickets. In all, 2 tickets took longer than 8 hours.", OLD, NEW).text
    assert text == "We logged 8 tickets. In all, 4 tickets took longer than 8 hours."


def test_the_first_day_of_a_range_is_not_kept(write):
    assert write("We logged 7 tickets between 6 and 10 October.", OLD, NEW).text == (
        "We logged 8 tickets."
    )
