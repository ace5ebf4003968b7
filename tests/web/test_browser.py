import io

import docx
import openpyxl
import pptx
import pytest
from playwright.sync_api import expect
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

import reteller
from reteller.views.page import as_html

MAY = "Shop,April,May\nQuay,400,450\nMill,300,350\nElm,210,180"
JUNE = "Shop,May,June\nQuay,450,520\nMill,350,380\nElm,180,240"
JULY = "Shop,May,June,July\nQuay,450,520,610\nMill,350,380,390\nElm,180,240,200"
SOLD = "Quay sold $450 in May, helped by the fair."


def give(page, box, *files):
    """Each file is a name and its content."""
    contents = [(name, own if isinstance(own, bytes) else own.encode()) for name, own in files]
    uploads = [{"name": name, "mimeType": "text/plain", "buffer": own} for name, own in contents]
    page.locator(f"input[name={box}]").set_input_files(uploads)


def start(page, example, old=MAY, new=JUNE):
    if old:
        give(page, "like_table", ("may.csv", old))
    give(page, "like", ("may.md", example))
    give(page, "table", ("june.csv", new))
    expect(page.locator("#report p").first).to_be_visible()


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def choose(page, words):
    page.locator("#report [data-at]", has_text=words).first.click()
    expect(page.locator("#panel.raised blockquote")).to_be_visible()


def pick(page, *cells):
    for cell in cells:
        page.locator("#table").get_by_role("cell", name=cell, exact=True).first.click()


def shows(page, text):
    expect(page.locator("#draft[aria-busy=false] #report")).to_have_text(text)


def download(page, name):
    page.locator("#download:not([inert]) summary").click()
    with page.expect_download() as started:
        page.locator("#download").get_by_role("button", name=name).first.click()
    return started.value.path().read_bytes()


def test_it_leads_through_a_question_and_a_gap_and_next_month_is_one_table(page):
    start(page, f"{SOLD} The rise was $50.")
    expect(page.locator("#panel")).to_contain_text("1 question and 1 gap left")
    press(page, "$30 Mill in June less Mill in May")
    page.get_by_label("Your words, for this report only").fill("while Elm sold $999")
    page.keyboard.press("Enter")
    expect(page.locator("#panel")).to_contain_text("The table contradicts your “$999”")
    choose(page, "while")
    page.get_by_label("Your words, for this report only").fill("in the sun")
    page.keyboard.press("Enter")
    shows(page, "Quay sold $520 in June, in the sun. The rise was $30.")
    expect(page.locator("#panel")).to_contain_text("Nothing left to do")
    assert "in the sun" in docx.Document(io.BytesIO(download(page, "Word"))).paragraphs[0].text
    give(page, "table", ("july.csv", JULY))
    shows(page, "Quay sold $610 in July, [cause]. The rise was $10.")
    expect(page.get_by_label("Your words, for this report only")).to_have_value("in the sun")


def test_selected_words_are_kept_in_the_style_which_takes_no_other_table(page):
    start(page, SOLD)
    press(page, "Keep these words")
    shows(page, "Quay sold $520 in June, helped by the fair.")
    first, last = (page.locator("#report [data-at]", has_text=word) for word in ("helped", "fair"))
    first.hover(position={"x": 1, "y": 5})
    page.mouse.down()
    last.hover()
    page.mouse.up()
    expect(page.locator("#panel h2")).to_have_text("“helped by the fair”")
    press(page, "Make it a gap")
    shows(page, "Quay sold $520 in June, […].")
    page.keyboard.press("Control+z")
    shows(page, "Quay sold $520 in June, helped by the fair.")
    give(page, "like", ("monthly.toml", download(page, "Style")))
    expect(page.locator("input[name=like_table]")).to_be_disabled()
    give(page, "table", ("july.csv", JULY))
    shows(page, "Quay sold $610 in July, helped by the fair.")


def test_work_survives_a_refused_file_a_demo_back_and_a_reload(page):
    start(page, SOLD)
    press(page, "Keep these words")
    shows(page, kept := "Quay sold $520 in June, helped by the fair.")
    give(page, "like", ("<img src=x>.pdf", b"%PDF-1.7"))
    expect(page.locator("#notice")).to_contain_text("<img src=x>.pdf")
    shows(page, kept)
    page.get_by_text("More").click()
    page.get_by_text("Demo: a monthly report").click()
    expect(page.locator("#report")).to_contain_text("Sales fell 3.9%")
    page.go_back()
    shows(page, kept)
    page.reload()
    shows(page, kept)
    press(page, "Undo")
    shows(page, "Quay sold $520 in June, [cause].")
    press(page, "Remove june.csv")
    expect(page.locator("#result")).to_contain_text("Now add the new table.")


def test_a_figure_is_bound_by_cells_of_the_period_and_a_mismatch_says_so(page):
    start(page, "Quay sold $450 in May.", new=JULY)
    page.get_by_text("Options").click()
    page.get_by_label("Period to write about").fill("June")
    page.keyboard.press("Enter")
    shows(page, "Quay sold $520 in June.")
    choose(page, "$520")
    pick(page, "380")
    press(page, "$380 Mill in June Last time this would have given “$350”.")
    expect(page.locator(".refusal")).to_contain_text("“$450” comes out as “$350”")
    press(page, "Use it anyway")
    shows(page, "Quay sold $380 in June.")
    expect(page.locator("#remarks")).to_contain_text("“$450” comes out as “$350”")


def test_two_cells_are_picked_by_keyboard_and_escape_cancels(page):
    start(page, "Quay sold $450.")
    page.locator("#report [data-at]").last.focus()
    page.keyboard.press("Enter")
    expect(page.locator("#table.picking")).to_be_attached()
    page.locator("#table td", has_text="520").focus()
    for key in ("Enter", "ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#table .picked")).to_have_text(["520", "240"])
    expect(page.locator(".option").first).to_contain_text("$280Quay in June less Elm in June")
    page.keyboard.press("Escape")
    expect(page.locator("#table .picked")).to_have_count(0)
    page.keyboard.press("Escape")
    expect(page.locator("#panel.raised")).to_have_count(0)


def test_a_ranking_and_a_target_are_changed(page):
    start(page, "Quay led with $450. Total sales of $980 beat our target of $900.")
    choose(page, "$900")
    page.get_by_label("A new value, from now on").fill("$1,200")
    page.keyboard.press("Enter")
    shows(page, "Quay led with $520. Total sales of $1,140 missed our target of $1,200.")
    choose(page, "led")
    press(page, "Suggest rankings")
    press(page, "Quay Whichever is highest by the figure in June less the figure in May")
    expect(page.locator("#panel.raised")).to_have_count(0)
    style = download(page, "Style").decode()
    assert "by=cell(each) - cell(each, back=1)" in style and "revised(900, 1200)" in style


def test_without_the_old_table_a_bound_figure_is_saved(page):
    start(
        page,
        "The harbour took $450.\n\n| Shop | Sales |\n| - | - |\n| Quay | 450 |\n| Mill | 350 |",
        None,
    )
    page.get_by_role("button", name="Last time", exact=True).click()
    choose(page, "$450")
    pick(page, "380")
    press(page, "$380 Mill in June")
    expect(page.locator("#panel.raised")).to_have_count(0)
    assert b"cell('Mill')" in download(page, "Style")


def test_texts_are_checked_and_download_with_their_findings(page):
    give(page, "like", ("may.md", SOLD))
    give(page, "like_table", ("may.csv", MAY))
    page.get_by_role("link", name="Check").click()
    expect(page.locator("#subject")).to_have_text("Checking may.md against may.csv")
    expect(page.locator("#text mark.true")).to_have_text("$450")
    give(page, "text", ("a.md", "Quay sold $520 in June."), ("b.md", "Mill sold $999 in June."))
    give(page, "table", ("june.csv", JUNE))
    press(page, "b.md (1 false)")
    expect(page.locator(".concerns")).to_contain_text("the table says $380")
    give(page, "table", ("june.csv", JUNE.replace("240", "#REF!")))
    expect(page.locator(".concerns li", has_text="warning")).to_contain_text("Elm")
    assert (
        "the table says $380"
        in docx.Document(io.BytesIO(download(page, "Word"))).paragraphs[0].text
    )


def test_a_users_text_is_never_mixed_with_a_demo(blank, address):
    blank.goto(f"{address}#summarize/bakery")
    expect(blank.locator("#subject")).to_have_text("A summary of the new report")
    give(blank, "text", ("mine.md", "Quay sold $7 in June."))
    expect(blank.locator("#subject")).to_have_text("A summary of mine.md")
    expect(blank.locator("#text")).to_have_text("Quay sold $7 in June.")
    expect(blank.locator("#result .sheets")).to_have_count(0)


def test_a_slow_or_failed_request_says_so_and_an_old_reply_is_dropped(page):
    start(page, SOLD)
    held = []
    page.route("**/page/draft", lambda route: held.append(route), times=1)
    press(page, "What changed")
    expect(page.locator("#waiting")).to_contain_text("Still working…")
    press(page, "Finished")
    shows(page, "Quay sold $520 in June.")
    held[0].fulfill(json={"text": "an old reply"})
    expect(page.locator("#waiting")).to_be_empty()
    shows(page, "Quay sold $520 in June.")
    page.route("**/page/draft", lambda route: route.abort(), times=1)
    press(page, "Draft")
    expect(page.locator("#result")).to_contain_text("isn’t answering")
    press(page, "Try again")
    shows(page, "Quay sold $520 in June, [cause].")


def test_a_footers_number_is_kept_for_next_month(page):
    document = docx.Document()
    document.add_paragraph("Quay sold $450 in May.")
    document.sections[0].footer.paragraphs[0].text = "Ann answered on extension 214"
    document.save(example := io.BytesIO())
    give(page, "like_table", ("may.csv", MAY))
    give(page, "like", ("may.docx", example.getvalue()))
    give(page, "table", ("june.csv", JUNE))
    choose(page, "answered")
    press(page, "Make it a gap")
    expect(page.locator("#panel")).to_contain_text("1 gap left")
    press(page, "Keep these words")
    expect(page.locator("#panel")).to_contain_text("Nothing left to do")
    give(page, "like", ("monthly.toml", download(page, "Style")))
    give(page, "table", ("july.csv", JULY))
    expect(page.locator("#report")).to_contain_text("$610")
    footer = docx.Document(io.BytesIO(download(page, "Word"))).sections[0].footer
    assert footer.paragraphs[0].text == "Ann answered on extension 214"


def test_a_style_puts_aside_the_table_in_box_two(page, csv, tmp_path):
    reteller.learn("Quay sold $450 in May.", csv(MAY)).save(style := tmp_path / "monthly.toml")
    give(page, "like_table", ("june.csv", JUNE))
    give(page, "like", (style.name, style.read_bytes()))
    expect(page.locator("#notice")).to_contain_text("was put aside")
    give(page, "table", ("july.csv", JULY))
    shows(page, "Quay sold $610 in July.")


def test_a_deck_is_shown_by_slide_taught_and_downloaded_with_its_charts(page, examples):
    files = {"like_table": "september.xlsx", "like": "september.pptx", "table": "october.xlsx"}
    for box, name in files.items():
        give(page, box, (name, (examples / "library" / name).read_bytes()))
    expect(page.locator("#report .slide")).to_have_text([f"Slide {n}" for n in range(1, 6)])
    page.locator("#report .chart mark", has_text="17,480").hover()
    expect(page.locator("#table td.lit")).to_have_text("17,480")
    press(page, "Keep these words")
    expect(page.locator("#panel")).to_contain_text("1 gap left")
    slides = pptx.Presentation(io.BytesIO(download(page, "PowerPoint"))).slides
    assert any("Harbourside closed" in own.text for own in slides[1].placeholders)
    (chart,) = (own.chart for own in slides[2].shapes if own.has_chart)
    assert chart.series[1].values[0] == 17480


def test_columns_and_titles_are_options(page):
    start(
        page,
        "In Leeds, Quay sold 450.",
        "Shop,Sold\nQuay,450\nMill,3",
        "Shop,Units\nQuay,5\nMill,2",
    )
    page.get_by_text("Options").click()
    for name, value in (("columns", "Units=Sold"), ("like_title", "Leeds"), ("title", "York")):
        page.locator(f"#options [name={name}]").fill(value)
        page.keyboard.press("Tab")
        expect(page.locator("#options summary")).to_contain_text(value)
    shows(page, "In York, Quay sold 5.")


def test_on_a_phone_the_report_comes_first_and_the_panel_never_covers_its_words(page):
    page.set_viewport_size({"width": 375, "height": 700})
    start(page, SOLD)
    expect(page.locator("#report")).to_be_in_viewport()
    expect(page.locator("#panel blockquote")).to_be_hidden()
    press(page, "Start")
    page.get_by_role("button", name="Leave it out this time").hover()
    gap, panel = (page.locator(own).bounding_box() for own in ("#report .chosen", "#panel"))
    assert 0 <= gap["y"] <= panel["y"] - gap["height"]
    choose(page, "$520")
    expect(page.locator("#panel h2")).to_have_text("“$520”")


def opened(page, result, folder):
    (path := folder / "review.html").write_text(as_html(result), "utf-8")
    page.goto(path.as_uri())


@pytest.mark.parametrize("width", [1280, 375])
def test_in_the_saved_file_a_facts_cell_is_lit_clear_of_the_labels(width, blank, csv, tmp_path):
    label = "Selling, general and administrative expenses of all continuing operations"
    header = ",".join(f"Thirteen weeks ended July {year} (unaudited)" for year in range(2014, 2024))
    rows = [
        f'"{name}",' + ",".join(str(n * 1111 + year) for year in range(10))
        for n, name in enumerate([label, "Net sales"], 2)
    ]
    check = reteller.check("Net sales were $3,342.", csv("\n".join([f"Item,{header}", *rows])))
    blank.set_viewport_size({"width": width, "height": 700})
    opened(blank, check, tmp_path)
    assert blank.locator(".sheet").evaluate("sheet => sheet.scrollLeft") > 0
    blank.locator("mark").focus()
    expect(blank.locator(".note")).to_contain_text("3342")
    expect(lit := blank.locator("td.lit")).to_have_text("3342")
    cell, pinned, sheet = (
        own.bounding_box() for own in (lit, blank.locator("tbody th").last, blank.locator(".sheet"))
    )
    assert (
        pinned["x"] + pinned["width"] - 1
        <= cell["x"]
        <= sheet["x"] + sheet["width"] - cell["width"]
    )


def test_the_arrow_keys_reach_every_sheet(blank, tmp_path):
    book = openpyxl.Workbook()
    for sheet, value in ((book.active, 1234.5), (book.create_sheet("Staff"), 7)):
        sheet.append(["Shop", "June"])
        sheet.append(["Quay", value])
    book.save(path := tmp_path / "book.xlsx")
    opened(blank, reteller.check("Quay was busy.", path), tmp_path)
    blank.locator(".sheet").first.focus()
    blank.keyboard.press("ArrowDown")
    expect(blank.locator("td:focus")).to_have_text("1234.5")
    blank.keyboard.press("ArrowDown")
    expect(blank.locator(".current td:focus")).to_have_text("7")


def test_the_teaching_outlasts_a_change_of_the_files_beside_it(page):
    start(page, SOLD)
    press(page, "Keep these words")
    shows(page, kept := "Quay sold $520 in June, helped by the fair.")
    give(page, "like", ("may.md", SOLD), ("more.md", "Mill sold $350."))
    press(page, "Remove more.md")
    expect(page.get_by_role("button", name="Remove more.md")).to_have_count(0)
    give(page, "like_table", ("may.csv", MAY))
    give(page, "table", ("july.csv", JULY))
    shows(page, kept.replace("$520 in June", "$610 in July"))


@pytest.fixture
def tabs(browser, address):
    """The third hears nothing from the others, as one that the browser has frozen."""
    with browser.new_context() as context:
        first, second, deaf = (context.new_page() for _ in range(3))
        deaf.add_init_script("BroadcastChannel = class { postMessage() {} }")
        first.goto(address)
        second.goto(address)
        start(first, SOLD)
        deaf.goto(address)
        shows(deaf, "Quay sold $520 in June, [cause].")
        yield first, second, deaf


def test_tabs_follow_each_other_and_an_old_one_overwrites_nothing(tabs):
    first, second, deaf = tabs
    press(first, "Keep these words")
    shows(second, kept := "Quay sold $520 in June, helped by the fair.")
    give(deaf, "table", ("july.csv", JULY))
    expect(deaf.locator("#notice")).to_contain_text("Another tab has changed your work")
    shows(deaf, kept)
    first.on("dialog", lambda dialog: dialog.accept())
    first.get_by_text("More").click()
    press(first, "Forget my files")
    expect(second.locator(".file")).to_have_count(0)
    press(deaf, "Undo")
    expect(deaf.locator(".file")).to_have_count(0)
    first.reload()
    expect(first.locator("#boxes .box")).to_have_count(3)
    expect(first.locator(".file")).to_have_count(0)


def test_a_game_takes_a_season_and_a_space_to_fill(page):
    teams = "Team,Goals,Corners\n{},{},4\n{},0,4"
    old, new = teams.format("Hythe Town", 2, "Rye Town"), teams.format("Deal Town", 1, "Erith Town")
    start(page, "Hythe Town beat Rye Town 2-0.", old, new)
    page.get_by_text("Options").click()
    scores = enumerate(["Rye Town,0,3", "Lydd Town,2,0", "Rye Town,3,1", "Erith Town,1,0"], start=1)
    lines = [f"2026-03-0{day},Deal Town,{rest}" for day, rest in scores]
    give(
        page, "season", ("results.csv", "\n".join(["Date,Home,Away,Home score,Away score", *lines]))
    )
    page.get_by_label("Words to fill").fill("40")
    page.keyboard.press("Tab")
    shows(page, "Deal Town beat Erith Town 1-0. Deal Town has now won three games in a row.")
    expect(page.locator("#options summary")).to_contain_text("40 · results.csv")
    press(page, "Remove results.csv")
    shows(page, "Deal Town beat Erith Town 1-0.")


def test_an_option_that_is_being_typed_outlasts_a_seasons_arrival(page):
    start(page, SOLD)
    page.get_by_text("Options").click()
    (words := page.get_by_label("Words to fill")).fill("40")
    give(
        page, "season", ("results.csv", "Date,Home,Away,Home score,Away score\n2026-03-01,A,B,1,0")
    )
    expect(page.locator("#options summary")).to_contain_text("results.csv")
    expect(words).to_have_value("40")


def test_words_that_are_not_yet_used_outlast_a_click_and_a_reload(page):
    start(page, SOLD)
    (line := page.get_by_label("Your words, for this report only")).fill("in the sun")
    choose(page, "$520")
    press(page, "Close")
    expect(page.locator("#panel h2")).to_have_text("What goes here?")
    expect(line).to_have_value("in the sun")
    page.reload()
    expect(line).to_have_value("in the sun")
    page.keyboard.press("Escape")
    expect(line).to_have_value("")
    assert b"<b>may.md, may.csv, june.csv</b>" in download(page, "Sign-off")


def test_a_chart_that_is_not_refreshed_keeps_the_report_from_being_ready(page):
    slides = (deck := pptx.Presentation()).slides
    (slide := slides.add_slide(deck.slide_layouts[5])).shapes.title.text = "Quay sold $450"
    (data := CategoryChartData()).categories = ["Staff", "Visitors"]
    data.add_series("People", [17, 6213])
    slide.shapes.add_chart(XL_CHART_TYPE.PIE, 0, 0, 99, 99, data)
    deck.save(example := io.BytesIO())
    give(page, "like_table", ("may.csv", MAY))
    give(page, "like", ("may.pptx", example.getvalue()))
    give(page, "table", ("june.csv", JUNE))
    expect(page.locator("#panel .badge")).to_have_text("1 problem left")
    expect(page.locator("#panel")).to_contain_text("Chart 1 on slide 1 still shows last time")
    expect(page.locator("#report .chart.old caption")).to_have_text("Chart: not refreshed")
