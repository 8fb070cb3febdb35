"""Fixtures for tests in Chromium."""

import os
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright
from sites import QuietFiles, hosted


# Playwright holds this thread's event loop, which other modules' tests need.
@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def host():
    """Starts file hosts, and gives their addresses."""
    with ExitStack() as hosts:
        yield lambda folder, handler=QuietFiles: hosts.enter_context(hosted(folder, handler))


# It asks for `host` so that tabs close first: one that is still loading complains of a lost host.
@pytest.fixture
def open_page(browser, host):
    """Opens tabs, and fails the test if a script or the security policy complains in one."""
    contexts, complaints = [], []

    def open_page(address, *, may_log=False, **options):
        contexts.append(browser.new_context(**{"locale": "en-GB", **options}))
        page = contexts[-1].new_page()
        page.on("pageerror", complaints.append)
        if not may_log:
            page.on("console", lambda said: complaints.append((said.text, said.location["url"])))
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not complaints, complaints
