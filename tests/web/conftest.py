"""One server and one browser for all of the page's tests, and a fresh profile for each."""

import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")
expect.set_options(timeout=8_000)


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("needs chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture(scope="module")
def address(browser):
    command = [sys.executable, "-m", "reteller", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().split()[1]
        server.terminate()


@pytest.fixture
def blank(browser, address):
    page, errors, requests = browser.new_page(), [], []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: requests.append(request.url))
    page.set_default_timeout(8000)
    yield page
    page.close()
    assert errors == []
    assert [url for url in requests if not url.startswith((address, "file:", "blob:"))] == []


@pytest.fixture
def page(blank, address):
    blank.goto(address)
    return blank
