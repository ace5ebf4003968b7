import asyncio
import os
import shutil
import sys

import openpyxl
import pytest
from mcp import Client, StdioServerParameters

import reteller
from reteller.assistant.server import server_for

STYLE = {"style": "shops.toml"}
OWN = {"style": "own.toml"}
LEARN = STYLE | {"example": "may.md", "table": "may.csv"}
QUAY = [
    {"name": "Quay", "formula": "name(best)"},
    {"rank": "fastest", "row": "best"},
    {"formula": "growth", "level": "8.8%"},
]
DEFINE = {
    "best": "ranked(1, ranking(rows(), by=change(cell(each), cell(each, back=1))))",
    "growth": "change(cell(best), cell(best, back=1))",
}


@pytest.fixture
def folder(examples, tmp_path):
    return shutil.copytree(examples / "shops", tmp_path / "shops")


@pytest.fixture
def call(folder):
    server = server_for(folder)

    async def ask(tool, arguments):
        async with Client(server) as client:
            return (await client.call_tool(tool, arguments)).content[0].text

    def run(tool, **arguments):
        return asyncio.run(ask(tool, arguments))

    assert run("learn", **LEARN).startswith("Saved shops.toml")
    return run


@pytest.fixture
def taught(call, folder):
    (folder / "own.csv").write_text("Shop,April,May\nQuay,10200,11100\nMill,19800,19800")
    (folder / "own.md").write_text(
        "Quay sold $11,100. Mill sold $19,800. "
        "Our 2 shops were $8,700 apart, with Mill at 0%, and $900 over the target of $30,000."
    )
    call("learn", **OWN, example="own.md", table="own.csv")
    return call


def propose(call, sentence, statements, **more):
    proposals = [{"sentence": sentence, "statements": statements}]
    return call("propose", **STYLE, proposals=proposals, define=DEFINE, **more)


def test_the_command_serves_the_sdks_client(folder):
    arguments = ["-m", "reteller", "mcp", str(folder)]
    server = StdioServerParameters(command=sys.executable, args=arguments, env={**os.environ})

    async def finish():
        async with Client(server) as client:
            assert all(tool.description for tool in (await client.list_tools()).tools)
            await client.call_tool("learn", LEARN)
            await client.call_tool("write", STYLE | {"table": "june.csv", "output": "june.md"})

    asyncio.run(finish())
    assert "We missed our target of $60,000." in (folder / "june.md").read_text()


def test_it_sees_the_files_the_table_the_manual_and_the_style(call):
    assert call("list_files").split() == ["june.csv", "may.csv", "may.md", "shops.toml"]
    assert "back=0 is May 2026" in call("read_table", table="may.csv")
    assert all(part in call("manual") for part in ("`holds_while`", "`ranked(2, order)`"))
    shown = call("show_style", **STYLE, table="june.csv")
    assert "[6] Quay grew fastest, at 8.8%." in shown
    assert "New report: Elm Street grew fastest, at 7.2%." in shown
    assert "Left out: “helped by the street fair”" in shown


def test_formulas_are_worked_out_and_suggested(call):
    reply = call(
        "evaluate", **STYLE, formulas=["best", "nonsense("], define=DEFINE, table="june.csv"
    )
    assert "example: Quay; new: Elm Street" in reply
    assert "can't read the formula nonsense(" in reply
    assert "name('Quay'): always Quay" in call("suggest", **STYLE, sentence=6, words="Quay")


def test_an_accepted_proposal_is_saved_and_a_refused_one_is_not(call, folder):
    wrong = [{"level": "$60,000", "formula": "cell('Quay')"}]
    proposals = [{"sentence": 4, "statements": wrong}, {"sentence": 6, "statements": QUAY}]
    reply = call("propose", **STYLE, proposals=proposals, define=DEFINE, table="june.csv")
    assert "[4] Refused: “$60,000” comes out as “$11,100” from the example's own table" in reply
    assert "[6] Accepted\n  No statement, so the same in every report: grew" in reply
    assert "We missed our target" in reteller.write(folder / "june.csv", folder / "shops.toml").text


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({2: {"level": "8.8%", "formula": "8.8"}}, "names no cell"),
        (
            {2: {"level": "8.8%", "formula": "cell('Quay') - 11091.2"}},
            "has 11,091.2, which neither",
        ),
        ({2: {"level": "8.8%", "formula": "revised(growth, 9.9)"}}, "revised is the user's"),
        ({2: {"gap": "at 8.8%", "instead": "at 9%"}}, "has the figure 9%"),
        ({2: {"standing": "grew"}}, "there is none for 8.8%"),
        ({0: {"name": "Quay", "formula": "name('Abbey')"}}, "“Quay” comes out as “Abbey”"),
        ({1: {"rank": "slowest", "row": "best"}}, "“slowest” is not in its sentence"),
        ({1: {"verdict": "fastest"}}, "a statement starts with one of"),
        ({1: {"gap": "grew", "slot": "cause-1"}}, "two slots are called cause-1"),
    ],
)
def test_a_proposal_is_refused_with_its_reason(change, reason, call, folder):
    before = (folder / "shops.toml").read_text()
    reply = propose(call, 6, list((dict(enumerate(QUAY)) | change).values()))
    assert reply.startswith("[6] Refused") and reason in reply
    assert (folder / "shops.toml").read_text() == before


def test_an_edit_is_proved_too(call):
    words = STYLE | {"sentence": 4, "words": "$60,000", "action": "bind"}
    assert "“beat” gives the same" in call("edit", **words, formula="sum(cell(each)) - 1900")
    cause = STYLE | {"sentence": 4, "words": "helped by the street fair", "table": "june.csv"}
    assert "$60,000, helped by the street fair." in call("edit", **cause, action="standing")


def test_it_is_told_when_it_freezes_a_figure(call):
    reply = propose(call, 6, [{"standing": "Quay grew fastest, at 8.8%."}])
    assert "[6] Accepted\n  Every report will now say “8.8%”, whatever its table has." in reply


def test_it_fills_a_gap_with_words_but_never_a_figure(call):
    asked = STYLE | {"table": "june.csv"}
    assert "$60,000, in the rain." in call("write", **asked, fills={"cause-1": "in the rain"})
    assert "has the figure 40" in call("write", **asked, fills={"cause-1": "with 40 staff"})
    assert "there is no slot Quay" in call("write", **asked, fills={"Quay": "Dock"})


def test_it_checks(call):
    assert "false: “$9,000”" in call("check", table="june.csv", text="Quay sold $9,000 in June.")


def test_it_keeps_to_its_folder_and_overwrites_nothing(call, folder):
    (outside := folder.parent / "outside.csv").write_text("Shop,May\nSecret,1")
    (folder / "link.csv").symlink_to(outside)
    (folder / "sheets").mkdir()
    (folder / "sheets" / "inner.csv").symlink_to(outside)
    for name in ("../outside.csv", str(outside), "link.csv", "sheets"):
        assert "outside the folder" in call("read_table", table=name)
    assert "link.csv" not in call("list_files")
    asked = STYLE | {"table": "june.csv"}
    assert "outside the folder" in call("write", **asked, output="../june.md")
    assert "may.md exists already" in call("write", **asked, output="may.md")
    assert "shops.toml exists already" in call("write", **asked, output="shops.toml")
    assert sorted(path.name for path in folder.parent.iterdir()) == ["outside.csv", "shops"]


@pytest.mark.parametrize(
    ("formula", "reason"),
    [
        ("cell('Quay') * 0 + 11100", "gives the same whatever its cells hold"),
        ("cell('Quay') / cell(best) * (10000 + 1000 + 100)", "gives the same whatever"),
        ("cell('Quay') / 1000000000 + 11100", "gives the same whatever"),
        ("(cell('Quay') > 0) * 10000 + (cell('Mill') > 0) * 1100", "gives the same whatever"),
        ("sum(cell(each) * 0) + 11100", "gives the same whatever"),
        ("cell('Quay', back=1) / 10200 * 11100", "10,200, which neither"),
        ("cell('Mill') - cell('Mill', back=1) + 11100", "11,100, which the example takes from"),
        ("cell('Quay', back=1) + 1 * 1000 - 1 * 100", "1,000, which neither"),
        ("cell('Quay') - cell('Mill') + 19800", "19,800, which the example takes from its table"),
    ],
)
def test_a_figure_is_not_supplied_beside_a_cell(formula, reason, taught, folder):
    before = (folder / "own.toml").read_text()
    formula = formula.replace("best", DEFINE["best"])
    words = OWN | {"sentence": 1, "words": "$11,100"}
    proposals = [{"sentence": 1, "statements": [{"level": "$11,100", "formula": formula}]}]
    assert reason in taught("edit", **words, action="bind", formula=formula)
    assert reason in taught("propose", **OWN, proposals=proposals)
    assert (folder / "own.toml").read_text() == before


def test_a_direction_is_not_supplied_either(call):
    grew = {"comparison": "grew", "formula": "growth * 0 + 1", "up": "grew", "down": "shrank"}
    assert "gives the same whatever" in propose(call, 6, [*QUAY, grew])


@pytest.mark.parametrize(
    ("words", "formula"),
    [
        ("2", "count(rows())"),
        ("2", "sum(cell(each) > 0)"),
        ("2", "count(those(rows(), where=cell(each) > 5))"),
        ("$8,700", "agreed(cell('Mill') - cell('Quay'), cell('Mill'), cell('Quay'))"),
        ("0%", "change(cell('Mill'), cell('Mill', back=1))"),
        ("$900", "cell('Quay') + cell('Mill') - 30000"),
    ],
)
def test_counts_ties_and_stated_targets_follow_the_table(words, formula, taught):
    asked = OWN | {"sentence": 3, "words": words, "action": "bind", "formula": formula}
    assert taught("edit", **asked).startswith("[3] Accepted")


def test_only_a_change_is_saved(call, folder):
    (path := folder / "shops.toml").write_text(noted := "# Ann's own\n" + path.read_text())
    assert "Refused" in propose(call, 6, [{"level": "8.8%", "formula": "8.8"}])
    call("propose", **STYLE, proposals=[])
    assert "Accepted" in call("edit", **STYLE, sentence=4, words="$60,000", action="confirm")
    assert path.read_text() == noted
    assert "Accepted" in propose(call, 6, QUAY)
    assert "Ann's own" not in path.read_text()


@pytest.mark.parametrize("name", ["june.pdf", "june.PPTM", "june.xlsx"])
def test_it_writes_no_text_under_another_formats_name(name, call, folder):
    assert "can't write ." in call("write", **STYLE, table="june.csv", output=name)
    assert not (folder / name).exists()


def test_it_reads_a_table_as_learning_does(call, folder):
    sheet = (book := openpyxl.Workbook()).active
    for row in (["Shop", "4/1/2024", "5/1/2024"], ["Quay", 4, 5], ["Mill", 6, 8], ["Pier", 1, 2]):
        sheet.append(row)
    sheet.row_dimensions[4].hidden = True
    book.save(folder / "own.xlsx")
    alone = call("read_table", table="own.xlsx")
    assert "back=0 is 2024-05-01" in alone and "taken for the first of a month" in alone
    assert "Warning: hidden row, counted: Pier (Sheet!A4)" in alone
    (folder / "own.md").write_text("The shops sold 13 in May.")
    call("learn", **OWN, example="own.md", table="own.xlsx")
    styled = call("read_table", **OWN, table="own.xlsx")
    assert "Rows: 'Quay', 'Mill'\n" in styled and "hidden row, left out: Pier" in styled
