"""Chromium from PATH, and tabs in which any error of our code fails the test."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.tab import PATIENCE_MS, Tab


@pytest.fixture(scope="module")
def chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.fail("The browser tests need chromium on PATH.")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-background-networking"]
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        yield browser
        browser.close()


@pytest.fixture
def open_tab(chromium):
    tabs = []

    def open_tab(user=None, **options):
        tabs.append(Tab(chromium, user, **options))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.page.context.close()
    assert [error for tab in tabs for error in tab.errors] == []
    assert [address for tab in tabs for address in tab.foreign_requests] == []
