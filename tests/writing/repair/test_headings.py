import pytest

OLD = "Shop,April,May\nElm,16000,17400\nMill,19300,19800\nQuay,10200,11100\n"
NEW = "Shop,May,June\nElm,17400,18650\nMill,19800,17900\nQuay,11100,9850\n"
EVENT = "The oven broke down last week."


@pytest.mark.parametrize(
    ("like", "text"),
    [
        (
            f"# Shops\n\n## Kitchen\n\n{EVENT}\n\n## Sales\n\nQuay sold $11,100.\n",
            "# Shops\n\n## Sales\n\nQuay sold $9,850.\n",
        ),
        (
            f"Quay sold $11,100.\n\nWhat went wrong:\n\n- {EVENT}\n",
            "Quay sold $9,850.\n",
        ),
        (
            "# Shops\n\n## Sales rise in May\n\nSales rose 6.2% to $48,300.\n",
            "# Shops\n\n## Sales fall in June\n\nSales fell 3.9% to $46,400.\n",
        ),
        (
            f"1. Quay sold $11,100.\n2. {EVENT}\n3. Elm sold $17,400.\n",
            "1. Quay sold $9,850.\n2. Elm sold $18,650.\n",
        ),
    ],
)
def test_headings_and_numbers_follow_what_is_left(like, text, write):
    assert write(like, OLD, NEW).text == text


def test_a_section_never_falls_under_the_heading_before(write):
    like = "## Elm\n\nElm sold $17,400.\n\n## Our 37 stalls thrived\n\nQuay sold $11,100.\n"
    text = write(like, OLD, NEW).text
    assert text.count("## ") == 2
    assert "37" not in text


def test_a_heading_loses_only_a_date_that_no_table_has(write):
    old, new = "Shop,Sold\nQuay,51\nMill,70\n", "Shop,Sold\nQuay,62\nMill,70\n"
    text = write("# Shop sales: 21 April 2020\n\nQuay sold 51.\n", old, new).text
    assert text == "# Shop sales\n\nQuay sold 62.\n"
