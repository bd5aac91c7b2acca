"""A browser for the tests of the pages."""

import os
import shutil
from urllib.parse import urlsplit

import pytest
from browsing import DESKTOP
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="session")
def browser(playwright, downloads, request):
    if getattr(request, "param", "chromium") == "chromium":
        launched = playwright.chromium.launch(executable_path=shutil.which("chromium"), downloads_path=downloads)
    elif firefox := shutil.which("firefox-esr") or shutil.which("firefox"):
        # Its panel of downloads would take the keyboard from the page.
        no_panel = {"browser.download.alwaysOpenPanel": False, "browser.download.panel.shown": True}
        launched = playwright.firefox.launch(
            channel="moz-firefox", executable_path=firefox, downloads_path=downloads, firefox_user_prefs=no_panel
        )
    else:
        pytest.skip("Firefox is not installed")
    yield launched
    launched.close()


@pytest.fixture
def page(browser):
    """It has to have no errors, and to load nothing from outside."""
    page = browser.new_context(viewport=DESKTOP).new_page()
    problems = []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("request", lambda it: problems.append(it.url) if is_outside(it.url) else None)
    yield page
    page.context.close()
    # Taking a screenshot adds a style, which the page's policy blocks.
    assert not [it for it in problems if not ("SCREENSHOTS" in os.environ and "inline style" in str(it))]


def is_outside(url):
    return not url.startswith(("blob:", "data:", "file:")) and urlsplit(url).hostname != "127.0.0.1"
