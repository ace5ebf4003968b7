"""Each edit is made, saved, opened again, and then has to write next month's report."""

import pytest

import reteller
from reteller.api.teaching import Trial
from reteller.errors import InputError, ProofError
from reteller.language.spans import Span
from reteller.writing.editing.edits import Action, StyleEdit, edited
from reteller.writing.editing.inspecting import inspect
from reteller.writing.editing.picking import Pick
from reteller.writing.styles.style import read_style
from reteller.writing.styles.style_file import style_text
from reteller.writing.tracing import traces_of

MAY = """Shop,Sales Apr,Sales May,Staff Apr,Staff May,Goal May
Elm,16250,17400,7,8,17000
Mill,18300,19800,8,9,19000
Quay,11400,11100,5,4,11500"""
JUNE = """Shop,Sales May,Sales Jun,Staff May,Staff Jun,Goal Jun
Elm,17400,18650,8,6,19000
Mill,19800,17900,9,7,17000
Quay,11100,9850,4,11,9000"""
QUAY = "cell('Quay', column='Sales')"
RISE = "cell('Mill', column='Sales') - cell('Mill', column='Sales', back=1)"


def table(text):
    return reteller.read_table(reteller.File("shops.csv", text.encode()))


def learn(text, statements=None, old=MAY):
    """With `statements`, the reader has no say in how the one sentence was first read."""
    if statements is None:
        return reteller.learn(text, table(old))
    file = f'''version = 2
[[sentence]]
text = "{text}"
statements = [{statements}]
[[table]]
csv = """{old}"""
[example]
text = "{text}"'''
    return read_style(reteller.File("style.toml", file.encode()))


def at(style, words):
    start = style.example.prose.index(words)
    return Span(start, start + len(words))


def reopened(style):
    return read_style(reteller.File("style.toml", style_text(style).encode()))


def edit(style, action, words, value="", **options):
    return reopened(edited(style, StyleEdit(Action(action), at(style, words), value), **options))


def june(style, **options):
    return reteller.write(table(JUNE), style, **options).text


def picks(trial, *texts):
    (sheet,) = trial.table.sheets
    cells = {cell.text: address for address, cell in (sheet.texts | sheet.numbers).items()}
    return [Pick(sheet, cells[text], trial.cast) for text in texts]


def options(style, words, *cells, new=JUNE, limit=None, **given):
    trial = Trial.of(style, table(new), **given)
    return trial.options_for(inspect(style, at(style, words)), picks(trial, *cells), limit)


def test_a_figure_in_a_gap_is_bound_and_the_words_around_it_follow():
    text = "Mill rose $1,500 in May."
    style = learn(text, f'{{ gap = "{text}", figure = "$1,500" }}')
    assert june(edit(style, "bind", "1,500", RISE)) == "Mill fell $1,900 in June."


def test_a_gap_with_two_figures_waits_for_both():
    text = "Quay sold $11,100 with 63 tills."
    style = edit(learn(text, f'{{ gap = "{text}" }}'), "bind", "$11,100", QUAY)
    assert june(style, unsupported="gap") == "Quay sold $9,850 with [figure] tills."
    assert june(edit(style, "constant", "63")) == "Quay sold $9,850 with 63 tills."


def test_a_figure_in_standing_text_is_bound_and_the_rest_stays():
    text = "Call extension 214 about Quay's $11,100."
    style = edit(learn(text, f'{{ standing = "{text}" }}'), "bind", "$11,100", QUAY)
    assert june(style) == "Call extension 214 about Quay's $9,850."


def test_a_formula_that_misses_the_examples_figure_is_refused_unless_the_user_insists():
    style, elm = learn("Quay sold $11,100 in May."), "cell('Elm', column='Sales')"
    with pytest.raises(ProofError, match=r"“\$11,100” comes out as “\$17,400”"):
        edit(style, "bind", "$11,100", elm)
    insisted = edit(style, "bind", "$11,100", elm, insist=True)
    assert "$18,650" in june(insisted)
    assert len(edit(insisted, "confirm", "May").differences) == 1


def test_two_cells_go_the_way_round_that_the_words_say():
    turned = "cell('Mill', column='Sales', back=1) - cell('Mill', column='Sales')"
    style = edit(learn("Mill rose $1,500 in May."), "bind", "$1,500", turned)
    assert june(style) == "Mill fell $1,900 in June."


def test_words_are_kept_left_out_and_restored():
    style = learn("Quay sold $11,100 in May, helped by the fair. Mill sold $19,800.")
    kept = edit(style, "standing", "helped by the fair")
    assert june(kept) == "Quay sold $9,850 in June, helped by the fair. Mill sold $17,900."
    cut = edit(kept, "gap", "Mill sold $19,800.")
    assert june(cut, unsupported="gap").endswith("fair. […]")
    assert june(edit(cut, "restore", "Mill")) == june(kept)


def test_a_short_gap_of_the_users_has_a_placeholder_and_a_slot():
    text = "Prepared by Ann Reid for the board."
    style = edit(learn(text, f'{{ standing = "{text}" }}'), "gap", "Ann Reid")
    assert june(style, unsupported="gap") == "Prepared by […] for the board."
    assert june(style, replacements={"passage-1": "Bo"}) == "Prepared by Bo for the board."


def test_a_figure_that_is_made_a_gap_takes_its_clause():
    style = edit(learn("Quay sold $11,100, and Mill sold $19,800."), "gap", "19,800")
    assert june(style, unsupported="gap") == "Quay sold $9,850, and Mill sold [figure]."
    assert june(style) == "Quay sold $9,850."


def test_a_restored_gap_keeps_no_old_figure():
    text = "Quay sold $11,100, with 63 tills."
    style = learn(text, f'{{ gap = "{text}" }}, {{ level = "$11,100", formula = "{QUAY}" }}')
    assert "63" not in june(edit(style, "restore", "Quay"))


def test_a_rankings_key_changes_wherever_it_is_used():
    style = learn("Mill led with $19,800, followed by Elm with $17,400.")
    by_staff = next(own for own in options(style, "led") if "Staff" in own.gloss)
    assert (by_staff.gloss, by_staff.result) == ("whichever is highest by Staff in Jun", "Quay")
    changed = edit(style, "bind", "led", by_staff.formula)
    assert june(changed) == "Quay led with $9,850, followed by Mill with $17,900."


def test_a_key_that_another_row_led_by_is_refused():
    lowest = "name(ranked(1, ranking(rows(), by=cell(each, column='Staff'), lowest=True)))"
    with pytest.raises(ProofError, match="“Mill” comes out as “Quay”"):
        edit(learn("Mill was our best shop."), "bind", "Mill", lowest)


def test_a_named_row_is_ranked_and_named_again():
    style = learn("Mill sold $19,800.")
    best = next(own for own in options(style, "Mill") if own.result == "Elm")
    ranked = edit(style, "bind", "Mill", best.formula)
    assert june(ranked) == "Elm sold $18,650."
    assert june(edit(ranked, "bind", "Mill", "name('Mill')")) == "Mill sold $17,900."


def test_a_lists_condition_is_changed_by_two_cells():
    style = learn("The only shop to fall was Quay.")
    short, *_ = options(style, "Quay", "17900", "17000")
    assert (short.gloss, short.result) == (
        "the rows where Sales in Jun is below Goal in Jun",
        "Elm",
    )
    assert june(edit(style, "bind", "Quay", short.formula)) == "The only shop to fall was Elm."
    everyone = "those(rows(), where=cell(each, column='Sales') > 0)"
    with pytest.raises(ProofError):
        edit(style, "bind", "Quay", everyone)


TARGET = "Mill sold $19,800, above our target of $19,000."
HELD = """{ level = "$19,800", formula = "cell('Mill', column='Sales')" },
{ comparison = "above", formula = "cell('Mill', column='Sales') - 19000", up = "above", \
down = "below" }, { constant = "$19,000" }"""


def test_a_target_is_revised_and_the_example_is_still_proved():
    style = learn(TARGET, HELD)
    assert june(style) == "Mill sold $17,900, below our target of $19,000."
    style = edit(edit(style, "revise", "$19,000", "25,000"), "revise", "$19,000", "$17,500")
    assert june(style) == "Mill sold $17,900, above our target of $17,500."
    assert style.differences == []


def test_a_target_is_taken_from_the_table():
    style = edit(learn(TARGET, HELD), "bind", "$19,000", "cell('Mill', column='Goal')")
    assert june(style) == "Mill sold $17,900, above our target of $17,000."


def test_another_measures_target_of_the_same_size_stays():
    old, new = (
        "Measure,April,May\nCalls,91,94\nEmails,93,92",
        "Measure,May,June\nCalls,94,92\nEmails,92,93",
    )
    text = "Calls scored 94, above the target of 90. Emails scored 92, above the target of 90."
    style = edit(learn(text, old=old), "revise", "90", "95")
    assert reteller.write(table(new), style).text == (
        "Calls scored 92, below the target of 95. Emails scored 93, above the target of 90."
    )


def test_suggestions_give_the_examples_figure():
    text = "The harbour shop took $11,100."
    found = options(learn(text, f'{{ gap = "{text}", figure = "$11,100" }}'), "$11,100")
    assert (found[0].gloss, found[0].result) == ("Sales of Quay in Jun", "$9,850")
    assert {own.in_example for own in found} == {"$11,100"}


def test_two_cells_give_the_reading_that_fits():
    text = "Mill's index is 2,200."
    style = learn(text, f'{{ gap = "{text}", figure = "2,200" }}')
    (ratio,) = options(style, "2,200", "7", "17900")
    assert (ratio.gloss, ratio.result) == (
        "Sales of Mill in Jun divided by Staff of Mill in Jun",
        "2,557",
    )


def test_a_cell_that_fits_no_reading_says_what_it_would_have_given():
    (option,) = options(learn("Quay sold $11,100."), "$11,100", "17900")
    assert (option.fits, option.in_example, option.result) == (False, "$19,800", "$17,900")


def test_a_picked_cell_follows_the_leader():
    option, *_ = options(learn("Mill led with $19,800."), "$19,800", "18650")
    assert (option.fits, option.gloss) == (True, "Sales of the highest (Elm) in Jun")


def test_a_picked_cell_is_of_the_period_that_is_written_about():
    style = learn("Quay sold $500.", old="Shop,March,April\nQuay,400,500\nMill,310,300")
    new = "Shop,April,May,June\nQuay,500,450,470\nMill,300,330,360"
    (option,) = options(style, "$500", "330", new=new, period="May")
    assert (option.formula, option.result) == ("cell('Mill')", "$330")


def test_a_cell_of_an_export_means_its_column():
    def export(month, amounts):
        lines = (
            f"2026-{month}-{n // 3 + 1:02},{'NS'[n % 2]}orth,{a}" for n, a in enumerate(amounts)
        )
        return "\n".join(["Date,Region,Amount", *lines])

    text = "That side gave $900."
    style = learn(
        text, f'{{ gap = "{text}" }}', old=export("05", [100, 7, 300, 9, 500, 11] + [0] * 20)
    )
    new = export("06", [150, 7, 350, 9, 550, 11] + [0] * 20)
    (option,) = options(style, "$900", "North", "350", new=new)
    assert option.result == "$1,050"


SAME = "Shop,April,May\nQuay,400,450\nMill,300,350"


def test_a_question_lasts_in_the_file_until_it_is_answered():
    style = reopened(learn("The rise was $50.", old=SAME))
    new = table("Shop,May,June\nQuay,450,520\nMill,350,380")
    ((_, answers),) = Trial.of(style, new).questions
    assert {option.result for option, _ in answers} >= {"$70", "$30"}
    for option, answer in answers:
        trial = Trial.of(reopened(edited(style, answer)), new)
        assert trial.questions == []
        assert option.result in trial.report.text


def test_a_correction_in_the_file_settles_its_doubt():
    text = style_text(learn("The rise was $50.", old=SAME))
    before, statement, after = text.partition(
        next(s for s in text.splitlines() if s.startswith("  { comparison"))
    )
    statement = statement.replace("back=1)", "back='first')")
    assert read_style(reteller.File("a.toml", f"{before}{statement}{after}".encode())).doubts == []


def test_without_its_table_a_style_takes_cells_and_kept_words():
    style = reteller.learn("The harbour shop took $11,100, helped by the fair.")
    option, *_ = options(style, "$11,100", "9850")
    assert option.fits is None
    style = edit(edit(style, "bind", "$11,100", option.formula), "standing", "helped by the fair")
    assert june(style) == "The harbour shop took $9,850, helped by the fair."
    with pytest.raises(InputError, match="needs the table that the example was written from"):
        edit(style, "gap", "harbour")


@pytest.mark.parametrize(
    ("action", "words", "value", "reason"),
    [
        ("standing", "ol", "", "only a part of a word"),
        ("standing", "sold $11", "", "only a part of a word or a figure"),
        ("standing", " ", "", "not in the example"),
        ("constant", "sold", "", "no figure or date"),
        ("bind", "sold", QUAY, "no figure or direction"),
        ("bind", "$11,100. Mill", QUAY, "one sentence"),
        ("bind", "$11,100", "last(3)", "the formula is some periods"),
        ("revise", "$11,100", "5", "no constant"),
        ("restore", "Quay", "", "not in a gap"),
    ],
)
def test_an_edit_that_makes_no_sense_says_why(action, words, value, reason):
    with pytest.raises(InputError, match=reason):
        edit(learn("Quay sold $11,100. Mill sold $19,800."), action, words, value)


def test_each_word_of_a_report_is_traced_to_the_examples():
    style = learn("**Mill** led with $19,800, helped by the fair. Figures exclude tax.")
    report = reteller.write(table(JUNE), style, unsupported="gap")
    pairs = [(a.of(report.text), b.of(style.example.prose)) for a, b in traces_of(report)]
    assert pairs[:5] == [
        ("Elm", "Mill"),
        ("led", "led"),
        ("with", "with"),
        ("$18,650", "$19,800"),
        ("[cause]", "helped by the fair"),
    ]
