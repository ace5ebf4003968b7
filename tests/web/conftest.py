"""One server and one browser for all of the page's tests, and a fresh profile for each."""

import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import Error, expect, sync_playwright

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
PATIENCE = 20_000  # milliseconds; the first request waits for a worker to load its models
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("needs chromium on the PATH")
    with sync_playwright() as playwright:
        try:
            started = playwright.chromium.launch(executable_path=CHROMIUM)
        except Error as error:  # as Ubuntu's stand-in for a snap does in a container
            pytest.skip(f"{CHROMIUM} doesn't start: {error.message.splitlines()[0]}")
        yield started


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
    page.set_default_timeout(PATIENCE)
    yield page
    page.close()
    assert errors == []
    assert [url for url in requests if not url.startswith((address, "file:", "blob:"))] == []


@pytest.fixture
def page(blank, address):
    blank.goto(address)
    return blank
