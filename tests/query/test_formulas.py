from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reteller
from reteller.query.cast import Cast
from reteller.query.nodes import Naming, formula_of
from reteller.query.parsing import parse_formula
from reteller.query.sorts import Sort

SHOPS = """Shop,Region,Nov 2024,Dec 2024,Jan 2025,Feb 2025
Elm,North,10,20,30,0.1
Mill,North,40,50,60,0.2
Quay,South,70,80,90,100
"""
ORDERS = """Order ID,Date,Region,Customer,Amount
1,2025-04-29,North,Ames,7
2,2025-05-02,North,Ames,100
3,2025-05-09,North,Boyd,150
4,2025-05-11,South,Cole,80
5,2025-05-20,South,Ames,90
6,2025-05-21,North,Cole,65
"""
ORDER = "ranking(rows(), by=cell(each))"
VALUES = [
    (SHOPS, "cell('Elm') + cell('mill')", "0.3"),
    (SHOPS, "cell('Quay', back='year end')", "80"),
    (SHOPS, "cell('Quay', back='first')", "70"),
    (SHOPS, "earlier(cell('Quay') - cell('Mill'), back=2)", "30"),
    (SHOPS, "change(cell('Quay'), cell('Quay', back=2))", "25"),
    (SHOPS, "sum(cell('Quay'), over=year_to_date())", "190"),
    (SHOPS, "sum(cell('Quay'), over=year_to_date(first_month=12))", "270"),
    (SHOPS, "mean(cell('Quay'), over=last(3))", "90"),
    (SHOPS, "sum(cell('Quay'), over=since('Dec 2024'))", "270"),
    (SHOPS, "median(cell(each), over=rows())", "0.2"),
    (SHOPS, "sum(cell(each), over=rows(but=['Quay']))", "0.3"),
    (SHOPS, "count(those(rows(), where=text(each, column='Region') == 'north'))", "2"),
    (SHOPS, f"sum(cell(each), over=top({ORDER}, count=2))", "100.2"),
    (SHOPS, f"name(ranked(2, {ORDER}))", "Mill"),
    (SHOPS, "name(ranked(1, ranking(rows(), by=cell(each), lowest=True)))", "Elm"),
    (SHOPS, "months_so_far(first_month=4)", "11"),
    (SHOPS, "days()", "28"),
    (SHOPS, "cell('Elm') / (cell('Elm') - 0.1)", None),
    (SHOPS, "cell('Quay', back='year')", None),
    (SHOPS, "sum(cell('Quay'), over=last(5))", None),
    (ORDERS, "sum_of('Amount')", "492"),
    (ORDERS, "sum_of('Amount', by='Region', group='North', per='month')", "315"),
    (ORDERS, "earlier(count_of(per='month'), back=1)", "1"),
    (ORDERS, "count_of(where=[field('Amount') >= 90, field('Region') == 'North'])", "2"),
    (ORDERS, "sum_of('Amount', per='week')", "155"),
    (ORDERS, "distinct_of('Customer')", "3"),
    (ORDERS, "field_at('Customer', max_of('Amount'))", "Boyd"),
    (
        ORDERS,
        "name(ranked(1, ranking(groups('Customer'), "
        "by=sum_of('Amount', by='Customer', group=each))))",
        "Ames",
    ),
]


@pytest.fixture(scope="module")
def tables(csv):
    return {text: reteller.read_table(csv(text)) for text in (SHOPS, ORDERS)}


@pytest.mark.parametrize(("text", "formula", "wanted"), VALUES, ids=[own[1] for own in VALUES])
def test_a_formula_has_its_value_its_gloss_and_its_spelling(text, formula, wanted, tables):
    table = tables[text]
    query = parse_formula(formula, table, Sort.ANY)
    content = query.content(Cast(table=table))
    assert content == (Decimal(wanted) if wanted and wanted[0].isdigit() else wanted)
    assert query.gloss() != "a value of the table"
    assert parse_formula(formula_of(query, Naming()), table, Sort.ANY) == query


def test_a_value_cites_its_cells(tables):
    table = tables[SHOPS]
    query = parse_formula("sum(cell('Quay'), over=year_to_date())", table)
    cells = query.evaluate(Cast(table=table)).cells
    assert [(cell.row, cell.column, cell.text) for cell in cells] == [
        ("Quay", "Jan 2025", "90"),
        ("Quay", "Feb 2025", "100"),
    ]


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("open('x')", "not a cell, a number or a known function"),
        ("cell('Mill', back=7)", "no period so far"),
        ("cell('Mill', bak=1)", "bak is not one of"),
        ("-" * 30 + "cell('Mill')", "nested deeper"),
        ("1 + " * 600 + "1", "over the limit"),
        ("sum(cell('Mill'))", "needs a cell with each"),
        ("sum_of('Weight')", "has no column 'Weight'"),
        ("rows()", "should be a number"),
    ],
    ids=lambda value: value[:24],
)
def test_a_mistake_is_named(formula, message, tables):
    with pytest.raises(reteller.InputError, match=message):
        parse_formula(formula, tables[SHOPS])


# Each with Python's own value for it.
LEAVES = {
    "cell('Quay')": 100,
    "cell('Mill', back=1)": 60,
    "mean(cell('Quay'), over=periods())": 85,
    "earlier(sum(cell(each)), back=2)": 150,
    "7": 7,
}
SHAPES = {
    "({}) - ({})": lambda a, b: a - b,
    "({}) * 2 + -({})": lambda a, b: a * 2 - b,
    "({}) * ({})": lambda a, b: a * b,
    "abs({}) - abs({})": lambda a, b: abs(a) - abs(b),
    "({}) > ({})": lambda a, b: int(a > b),
}


def joined(shape, left, right):
    return shape.format(left[0], right[0]), SHAPES[shape](left[1], right[1])


FORMULAS = st.recursive(
    st.sampled_from(list(LEAVES.items())),
    lambda inner: st.builds(joined, st.sampled_from(list(SHAPES)), inner, inner),
    max_leaves=5,
)


@given(FORMULAS)
def test_a_printed_formula_reads_back_with_pythons_value(tables, formula):
    table, (text, value) = tables[SHOPS], formula
    printed = formula_of(parse_formula(text, table), Naming())
    assert parse_formula(printed, table).content(Cast(table=table)) == value


@given(st.text("cel(')-+*/,=1 .back\0[", max_size=20))
def test_any_formula_is_read_or_refused(tables, text):
    try:
        assert any(parse_formula(f"cell('Elm'{text}", tables[SHOPS]).timelines())
    except reteller.InputError as error:
        assert "can't read the formula" in str(error)
