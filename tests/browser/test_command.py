"""From the `reversi-edu` command to a move against the computer."""

import sys

import pytest
from playwright.sync_api import expect

from tests.browser.lab import Lab, open_notebook
from tests.browser.widgets import square

pytestmark = pytest.mark.browser


def test_the_command_opens_the_first_lesson_ready_to_play(browser, tmp_path):
    command = [sys.executable, "-m", "reversi_edu", "open", str(tmp_path / "my lessons")]
    with Lab(tmp_path, command) as lab, open_notebook(browser, f"{lab.url}?token={lab.token}") as page:
        expect(page.page.locator(".jp-OutputArea img:visible").first).to_be_visible()
        page.command("notebook:run-all-cells")
        page.wait_until_idle()
        board = page.page.locator(".rv-play").first
        square(board, "f5").click()
        expect(board.locator(".rv-story")).to_contain_text("White played")
        assert page.errors == []
