import gzip
import json
import re
from pathlib import Path

import docx
import pytest

import reteller

OLD = "Shop,April,May\nElm,16000,17400\nMill,19300,19800\nQuay,10200,11100\n"
NEW = "Shop,May,June\nElm,17400,18650\nMill,19800,17900\nQuay,11100,9850\nPier,5,7\n"
LIKE = "Mill led with $19,800 in May, helped by the fair. Quay rose by $900."
QUAY = "cell('Quay') - cell('Quay', back=1)"
GAP = """{ gap = "helped by the fair", reason = "a table doesn't give causes", slot = "cause-1" }"""
STORED = Path(__file__).parents[2] / "cases" / "style-1.toml"
CASES = Path(__file__).parents[4] / "shared" / "data" / "reports" / "cases.jsonl.gz"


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
        (QUAY, "cell('Elm') - cell('Elm', back=1)", "Quay rose by $1,250."),
        (QUAY, "cell('pier') * -2", "Quay fell by $14."),
        ('"cell(first_by_size)"', "\"cell('Mill')\"", "Elm led with $17,900"),
        ("by=cell(each)", "by=cell(each) / cell(each, back=1)", "Pier led with $7"),
        ("ranking(rows(), ", "ranking(those(rows(), where=cell(each) < 18000), ", "Mill led"),
        ('down = "fell"', 'down = "slid"', "Quay slid by $1,250."),
        (GAP, '{ standing = "helped by the fair" }', "in June, helped by the fair."),
    ],
)
def test_a_statement_is_corrected_in_the_file(old, new, wanted, restyled):
    assert wanted in restyled(old, new).text


def test_a_figure_that_no_cell_gave_is_listed_and_can_be_bound(csv, tmp_path):
    style = reteller.learn("Quay sold $11,100. The bonus was $4,321.", csv(OLD))
    assert [passage.text for passage in style.unbound] == ["The bonus was $4,321."]
    style.save(path := tmp_path / "style.toml")
    level = """{ level = "$4,321", formula = "cell('Mill') / 2" },"""
    path.write_text(re.sub(r"(?m)^  { gap = .*", level, path.read_text("utf-8")), "utf-8")
    assert reteller.write(csv(NEW), path).text == "Quay sold $9,850. The bonus was $8,950."
    assert reteller.learn(path).differences == [
        "“$4,321” comes out as “$9,900” from the example's own table"
    ]


def test_a_learned_style_is_proved(csv):
    assert reteller.learn(LIKE, csv(OLD)).differences == []


def test_digits_that_lose_their_statement_are_not_kept(restyled):
    report = restyled('  { level = "$19,800", formula = "cell(first_by_size)" },\n', "")
    assert "19,800" not in report.text
    assert "doesn't say what $19,800 is" in report.left_out[0].reason


def test_the_rest_of_a_sentence_that_is_given_in_part_is_not_kept_unread(csv, tmp_path):
    reteller.learn("Elm sold 17,400 and Mill sold 19,800.", csv(OLD)).save(
        path := tmp_path / "s.toml"
    )
    text = path.read_text("utf-8").replace(' and Mill sold 19,800."', '"', 1)
    path.write_text(re.sub(r"(?m)^  {.*'Mill'.*\n", "", text), "utf-8")
    report = reteller.write(csv(NEW), path)
    assert "18,650" in report.text
    assert "19,800" not in report.text


def test_writing_from_a_style_searches_nothing(csv, tmp_path, monkeypatch):
    reteller.learn(LIKE, csv(OLD)).save(path := tmp_path / "style.toml")
    monkeypatch.delattr("reteller.reading.reader.read_figures")
    assert reteller.write(csv(NEW), path).text.startswith("Elm led with $18,650")


@pytest.mark.parametrize("version", [1, 2])
def test_a_later_table_given_with_a_style_shifts_nothing(version, csv, tmp_path):
    reteller.learn(LIKE, csv(OLD)).save(path := tmp_path / "style.toml")
    july = csv("Shop,June,July\nElm,18650,18000\nMill,17900,19050\nQuay,9850,9900\n")
    report = reteller.write(july, STORED if version == 1 else path, csv(NEW))
    assert report.text.startswith("Mill led with $19,050 in July. Quay rose by $50.")
    assert any("was not used" in warning for warning in report.warnings)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version = 2", "version = 3", "format version 3"),
        ("[example]", "[example", "as a style"),
        ('formula = "cell(f', 'formulae = "cell(f', "formulae is not one of"),
        ('amount = "$900"', 'amount = "$901"', "“\\$901” is not in its sentence"),
        ('level = "$19,800"', 'level = "Mill"', "no figure"),
        ('level = "$19,800"', 'lever = "$19,800"', "starts with one of level"),
        (', up = "rose"', "", "needs up"),
        ('"cell(first_by_size)"', '"cell(each)"', "is in no list"),
        ('"cell(first_by_size)"', "\"cell(ranked('Mill'))\"", "needs its ranking"),
        ('row = "first_by_size"', "row = \"'Mill'\"", "needs a ranking"),
        ('{ rank = "led", row = "first_by_size"', '{ run = "led", formula = "1"', "is no run"),
        ("rows()", "rows(but=['Qauy'])", "has no row 'Qauy'"),
        ("cell(first_by_size)", "__import__('os').getcwd()", "not a cell, a number or a known"),
        ("cell(first_by_size)", "name(first_by_size)", "should be a number"),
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


@pytest.mark.parametrize(
    ("name", "table", "wanted"),
    [
        ("bakery", "bakery/june.csv", "in June. Elm Street\nled with $18,650, followed by Mill"),
        ("corrected", "bakery/june.csv", "in June, helped by the street fair. Elm Street"),
        ("corrected", "bakery/june.csv", "Quay sold $19,700,\na decrease of $1,250 from May."),
        ("library", "library/october.xlsx", "visits in October"),
        ("recap", "basketball/game.json", "points"),
    ],
)
def test_a_released_style_writes_the_same_once_migrated(name, table, wanted, examples, tmp_path):
    released = STORED.parent / "released" / f"{name}.toml"
    reteller.learn(released).save(migrated := tmp_path / "style.toml")
    before, after = (reteller.write(examples / table, style) for style in (released, migrated))
    assert "version = 2" in migrated.read_text("utf-8")
    assert wanted in before.text
    assert (after.text, after.left_out) == (before.text, before.left_out)


def test_a_games_style_keeps_its_roles(game, recap, tmp_path):
    reteller.learn(recap, game).save(tmp_path / "style.toml")
    report = reteller.write(game, tmp_path / "style.toml")
    assert report.text == reteller.write(game, recap).text
    assert all(passage.slot for passage in report.left_out if "Arena" in passage.text)


@pytest.mark.skipif(not CASES.is_file(), reason="needs the real reports in ../shared")
def test_real_reports_are_the_same_through_a_style(csv, tmp_path):
    for case in list(map(json.loads, gzip.decompress(CASES.read_bytes()).splitlines()))[::6]:
        like, old, new = case["example_text"], csv(case["example_table"]), csv(case["table"])
        titles = {"title": case.get("title"), "like_title": case.get("example_title")}
        reteller.learn(like, old, title=titles["like_title"]).save(path := tmp_path / "style.toml")
        direct = reteller.write(new, like, old, **titles)
        if not direct.questions:  # a style is trusted, so it withholds nothing
            assert reteller.write(new, path, **titles).text == direct.text
