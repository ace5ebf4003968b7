import pytest

import reteller
from reteller.tables.timeline import needs_its_run, period_in, read_timeline


def in_order(labels, **options):
    periods = [dated.period for dated in read_timeline(labels, "sheet", **options)]
    assert None not in periods
    assert len(set(periods)) == len(labels)
    return [label for _, label in sorted(zip(periods, labels, strict=True))]


@pytest.mark.parametrize(
    "labels",
    [
        ["P11", "P12", "P1"],
        ["Period 12", "Period 1", "Period 2"],
        ["P12 FY25", "P1 FY26"],
        ["Q3 2024/25", "Q4 2024/25", "Q1 2025/26"],
        ["2025-W52", "2026-W01"],
        ["Previous", "Current"],
        ["Last week", "This week"],
        ["Prior month", "This month"],
        ["Last year", "Current"],
        ["LY", "TY"],
        ["sales_last_year", "sales_this_year"],
    ],
)
def test_labels_are_put_in_order_of_time(labels):
    assert in_order(labels[::-1]) == labels


def test_a_fiscal_year_holds_its_quarters():
    quarter, year = read_timeline(["Q4 2024/25", "2024/25"], "sheet")
    assert quarter.period.end == year.period.end


def test_low_numbers_are_priorities_unless_their_heading_says_otherwise():
    labels = ["P1", "P2", "P3"]
    assert [dated[:2] for dated in read_timeline(labels, "sheet")] == [(x, None) for x in labels]
    assert in_order(labels, heading="Period") == labels
    assert period_in("P1 Critical") is None
    assert read_timeline(["P1 tickets May"], "sheet")[0].rest == "P1 tickets"


@pytest.mark.parametrize("label", ["June 2018(p)", "June 2018 [p]", "June 2018 p"])
def test_provisional_is_no_forecast(label):
    (dated,) = read_timeline([label], "sheet")
    assert (dated.rest, dated.is_forecast, dated.period.end.month) == ("", False, 6)


def test_a_relative_label_keeps_its_rest(csv):
    text = "Team,Cost (Current),Cost (Previous),Current ratio\nWeb,5,4,1.2\nData,7,8,1.1\n"
    (sheet,) = reteller.read_table(csv(text)).sheets
    assert [column.label for column in sheet.columns] == ["Cost", "Current ratio"]
    assert [cell.text for cell in sheet.periods.values()] == ["Cost (Previous)", "Cost (Current)"]
    assert all(period.is_relative and not period.has_year for period in sheet.periods)


def test_a_date_does_not_move_with_stand_ins():
    then, now = (dated.period for dated in read_timeline(["Last week", "This week"], "sheet"))
    for said in ("May", "9 May 2026"):
        period = period_in(said).period()
        assert not period.is_relative
        assert period.moved(then, now) == period


@pytest.mark.parametrize(
    "labels",
    [
        ["Current assets", "Current ratio", "Prior charges"],
        ["Current", "1-30 days"],
        ["This week", "Last year"],
        ["Monday", "Tuesday"],
        ["P12", "P13"],
        ["P10", "P50", "P90"],
    ],
)
def test_labels_that_are_no_periods_stay_whole(labels):
    assert [dated[:2] for dated in read_timeline(labels, "sheet")] == [(x, None) for x in labels]
    assert not needs_its_run(labels)


def test_real_dates_rule_out_relative_ones():
    current, previous, may = read_timeline(["Current", "Previous", "May 2026"], "sheet")
    assert (current.period, previous.period, may.period.has_year) == (None, None, True)


def test_some_columns_are_periods_only_as_a_whole():
    assert needs_its_run(["Current", "Previous", "Current"])
    assert needs_its_run(["P12", "P1", "P2"])
    assert needs_its_run(["P1", "P2"], "Period")
    assert not needs_its_run(["P1", "P2"], "Priority")
    assert not needs_its_run(["P07", "P08"], "Product")
