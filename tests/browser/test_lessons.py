import pytest
from playwright.sync_api import expect

from reversi_edu.course.handing_out import copy_lessons

pytestmark = pytest.mark.browser

WIDGETS = ("rv.play(", "rv.puzzle", "rv.step_through(", "rv.inspector(", "rv.review(", "rv.practise(")


def assert_ran_cleanly(page):
    expect(page.page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
    expect(page.page.locator("[data-mime-type='application/vnd.jupyter.error']")).to_have_count(0)
    for index, (kind, source) in enumerate(page.sources()):
        cell = page.cells.nth(index)
        if kind == "code":
            expect(cell.locator(".jp-InputPrompt")).not_to_contain_text("[ ]")
        if kind == "code" and "rv.check(" in source:
            expect(cell.locator(".jp-OutputArea")).to_contain_text("not attempted")
        if kind == "code" and any(call in source for call in WIDGETS) and "if verdict" not in source:
            expect(cell.locator(".rv button:visible").first).to_be_visible()
    expect(page.page.locator(".rv-trouble:visible")).to_have_count(0)
    assert page.errors == []


def test_a_students_copy_runs_untouched(lesson, lab, browser):
    copy_lessons(lab.notebooks)
    with lab.notebook(browser, name=lesson) as page:
        page.command("notebook:run-all-cells")
        assert_ran_cleanly(page)
