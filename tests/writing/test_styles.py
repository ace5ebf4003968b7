import gzip
import json
from pathlib import Path

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import reteller
from reteller.query.formula_parser import parse_formula
from reteller.query.formulas import formula_of
from reteller.query.roles import Cast, Roles

OLD = "Shop,April,May\nElm,16000,17400\nMill,19300,19800\nQuay,10200,11100\n"
NEW = "Shop,May,June\nElm,17400,18650\nMill,19800,17900\nQuay,11100,9850\nPier,5,7\n"
LIKE = "Mill led with $19,800 in May, helped by the fair. Quay rose by $900."
STORED = Path(__file__).parents[1] / "cases" / "style-1.toml"
CASES = Path(__file__).parents[3] / "shared" / "data" / "reports" / "cases.jsonl.gz"


@pytest.fixture
def restyled(csv, tmp_path):
    """Learns a style, changes its file's text, and writes from it."""

    def run(old="", new="", like=LIKE, **options):
        reteller.learn(like, csv(OLD)).save(path := tmp_path / "style.toml")
        assert old in path.read_text("utf-8")
        path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
        return reteller.write(csv(NEW), path, **options)

    return run


def test_a_style_writes_what_its_example_would(restyled):
    report = restyled()
    assert report.text == "Elm led with $18,650 in June. Quay fell by $1,250."
    assert [(passage.text, passage.slot) for passage in report.left_out] == [
        ("helped by the fair", "cause-1")
    ]


def test_a_slot_is_filled_by_its_name_and_checked(restyled):
    assert (
        "June, thanks to the sun. Quay"
        in restyled(replacements={"cause-1": "thanks to the sun"}).text
    )
    report = restyled(replacements={"cause-1": "while Mill sold $17,000"})
    assert [f.text for f in report.findings if f.verdict == "false"] == ["$17,000"]
    with pytest.raises(reteller.InputError, match="its slots are: cause-1"):
        restyled(replacements={"cause-2": "x"})


@pytest.mark.parametrize(
    ("old", "new", "wanted"),
    [
        (
            "cell('Quay') - cell('Quay', back=1)",
            "cell('Elm') - cell('Elm', back=1)",
            "Quay rose by $1,250.",
        ),
        ("cell('Quay') - cell('Quay', back=1)", "cell('pier') * -2", "Quay fell by $14."),
        ("cell(ranked('Mill'))", "cell('Mill')", "Elm led with $17,900"),
        ('slot = "cause-1"', "keep = true", "in June, helped by the fair."),
    ],
)
def test_a_binding_is_corrected_or_pinned(old, new, wanted, restyled):
    assert wanted in restyled(old, new).text


def test_a_binding_is_added_to_a_figure_that_no_cell_gave(restyled):
    old, new = (
        'slot = "passage-1" }',
        """slot = "passage-1" }, { words = "$9,900", formula = "cell('Mill') / 2" }""",
    )
    assert restyled(old, new, "Quay sold $11,100. The bonus was $9,900.").text == (
        "Quay sold $9,850. The bonus was $8,950."
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version = 1", "version = 2", "format version 2"),
        ("[example]", "[example", "as a style"),
        ('formula = "cell(r', 'formulae = "cell(r', "formulae is not one of"),
        ('words = "$900"', 'words = "$901"', "“\\$901” is not in its sentence"),
        ('words = "$900"', 'words = "Quay"', "no figure"),
        ("cell(ranked('Mill'))", "__import__('os').getcwd()", "not a cell, a number or a known"),
        ("cell(ranked('Mill'))", "cell('Mill', back=7)", "no period so far"),
        ("cell(ranked('Mill'))", "-" * 30 + "cell('Mill')", "nested deeper"),
        ("cell(ranked('Mill'))", "sum(cell('Mill'))", "needs a cell with each"),
    ],
)
def test_a_mistake_in_the_file_is_named(old, new, message, restyled):
    with pytest.raises(reteller.InputError, match=message):
        restyled(old, new)


def test_a_style_holds_its_word_file(csv, tmp_path):
    document = docx.Document()
    document.add_paragraph(LIKE, "Quote")
    document.save(tmp_path / "may.docx")
    reteller.learn(tmp_path / "may.docx", csv(OLD)).save(tmp_path / "style.toml")
    reteller.write(csv(NEW), tmp_path / "style.toml").save(tmp_path / "june.docx")
    (paragraph,) = docx.Document(tmp_path / "june.docx").paragraphs
    assert (paragraph.style.name, paragraph.text[:20]) == ("Quote", "Elm led with $18,650")


def test_a_style_of_version_1_opens_whole(csv):
    report = reteller.write(csv(NEW), STORED, replacements={"cause-1": "despite the rain"})
    assert report.text == (
        "Elm led with $18,650 in June, despite the rain. Quay fell by $1,250.\r\nThe oven broke."
    )


def test_a_games_style_keeps_its_roles(game, recap, tmp_path):
    reteller.learn(recap, game).save(tmp_path / "style.toml")
    report = reteller.write(game, tmp_path / "style.toml")
    assert report.text == reteller.write(game, recap).text
    assert all(passage.slot for passage in report.left_out if "Arena" in passage.text)


CELLS = st.builds(
    "cell({!r}{})".format, st.sampled_from(["Elm", "Quay"]), st.sampled_from(["", ", back=1"])
)
SHAPES = [
    "({}) - ({})",
    "({}) / ({})",
    "({}) * 2 + -({})",
    "change({}, {})",
    "share({}, {})",
    "({}) > ({})",
]
FORMULAS = st.recursive(
    CELLS | st.sampled_from(["sum(cell(each))", "mean(cell('Elm', back=each))"]),
    lambda inner: st.builds(str.format, st.sampled_from(SHAPES), inner, inner),
    max_leaves=5,
)


@given(FORMULAS)
def test_a_printed_formula_reads_back(csv, text):
    table = reteller.read_table(csv(OLD))
    first = parse_formula(text, table, Roles()).expression
    second = parse_formula(formula_of(first, names_sheets=False), table, Roles()).expression
    assert first.evaluate(Cast()) == second.evaluate(Cast())


@given(st.text("cel(')-+*/,=1 .back\0[", max_size=20))
def test_any_formula_is_read_or_refused(csv, text):
    table = reteller.read_table(csv(OLD))
    try:
        assert any(parse_formula(f"cell('Elm'{text}", table, Roles()).expression.roles())
    except reteller.InputError as error:
        assert "can't read the formula" in str(error)


@pytest.mark.skipif(not CASES.is_file(), reason="needs the real reports in ../shared")
def test_real_reports_are_the_same_through_a_style(csv, tmp_path):
    for case in list(map(json.loads, gzip.decompress(CASES.read_bytes()).splitlines()))[::6]:
        like, old, new = case["example_text"], csv(case["example_table"]), csv(case["table"])
        titles = {"title": case.get("title"), "like_title": case.get("example_title")}
        reteller.learn(like, old, title=titles["like_title"]).save(path := tmp_path / "style.toml")
        assert (
            reteller.write(new, path, **titles).text
            == reteller.write(new, like, old, **titles).text
        )
