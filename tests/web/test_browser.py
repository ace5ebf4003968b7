import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

import reteller
from reteller.views.page import as_html

CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on the PATH")
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def address():
    command = [sys.executable, "-m", "reteller", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().split()[1]
        server.terminate()


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser, address):
    page, errors, requests = browser.new_page(), [], []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: requests.append(request.url))
    page.goto(address)
    yield page
    page.close()
    assert errors == []
    assert [url for url in requests if not url.startswith((address, "file:", "blob:"))] == []


@pytest.fixture
def demo(page):
    page.get_by_text("Demo: monthly report").click()
    expect(page.locator("#text")).to_contain_text("Sales fell 3.9%")
    return page


def test_the_saved_page_lights_up_a_facts_cells(page, examples, tmp_path):
    folder = examples / "bakery"
    report = reteller.write(folder / "june.csv", folder / "may.md", folder / "may.csv")
    (path := tmp_path / "report.html").write_text(as_html(report), "utf-8")
    page.goto(path.as_uri())
    page.locator("mark", has_text="$1,250").focus()
    expect(page.locator("td.lit")).to_have_text(["11100", "9850"])
    expect(page.locator("#note")).to_contain_text("9850 − 11100")
    page.get_by_label("Show what changed").check()
    expect(page.locator("del").first).to_have_text("rose")


def test_a_fact_is_bound_to_another_cell_from_the_keyboard(demo):
    demo.locator("mark", has_text="$9,850").focus()
    for key in ("Enter", "ArrowUp", "ArrowLeft", "Enter"):
        demo.keyboard.press(key)
    expect(demo.locator("mark:focus")).to_have_text("$11,100")
    with demo.expect_download() as download:
        demo.get_by_role("button", name="Style", exact=True).click()
    assert """"$11,100", formula = "cell('Quay', back=1)\"""" in download.value.path().read_text()


def test_a_restored_passage_is_checked_as_it_is_typed(demo):
    demo.get_by_text("Restore or edit").click()
    expect(demo.locator("#text")).to_contain_text("in June, helped by the street fair.")
    demo.locator("#editor input").fill("while Quay sold $9,000")
    expect(demo.locator("mark.false")).to_have_text("$9,000")
    demo.get_by_text("Undo").click()
    expect(demo.locator("#text")).not_to_contain_text("$9,000")


def test_files_are_given_summarised_and_downloaded(page, examples):
    for name, file in {"like": "recap.txt", "table": "game.json"}.items():
        page.locator(f"input[name={name}]").set_input_files(examples / "basketball" / file)
    expect(page.locator("#text")).to_contain_text("106-97")
    page.get_by_text("Summarise it").click()
    page.get_by_label("Words").fill("25")
    page.keyboard.press("Tab")
    expect(page.locator("#text p")).to_have_count(1)
    with page.expect_download() as download:
        page.get_by_text("Download Word").click()
    assert download.value.path().read_bytes().startswith(b"PK")


def test_an_error_is_shown_as_text(demo):
    empty = {"name": "<img src=x>.csv", "mimeType": "text/csv", "buffer": b" "}
    demo.locator("input[name=table]").set_input_files(empty)
    expect(demo.get_by_role("alert")).to_have_text("<img src=x>.csv is empty")
    expect(demo.get_by_text("Download Word")).to_be_disabled()
