"""The JupyterLite site, served as plain files, in a browser that can reach nothing else."""

import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from reversi_edu import cli
from tests.browser.lab import Notebook, missing
from tests.browser.test_lessons import assert_ran_cleanly
from tests.browser.widgets import button, square

pytestmark = [pytest.mark.browser, pytest.mark.slow]


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def served(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    if shutil.which("npm") is None:
        missing("building the site needs npm")
    root = tmp_path_factory.mktemp("server")
    cli.main(["site", str(root / "reversi")])
    expose(root / "reversi")
    with served(root) as address:
        yield f"{address}reversi/"


def expose(folder):
    """Let the tests run cells, and see those that are off the screen."""
    settings = folder / "jupyter-lite.json"
    ours = (
        '"exposeAppInBrowser": true, '
        '"settingsOverrides": {"@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"}}, '
    )
    settings.write_text(settings.read_text().replace('"appName"', ours + '"appName"', 1))


@contextmanager
def open_lesson(browser, site, name):
    with browser.new_context(viewport={"width": 1200, "height": 1000}) as context:
        elsewhere = []
        context.route(
            lambda url: not url.startswith(site),
            lambda route: (elsewhere.append(route.request.url), route.abort()),
        )
        page = Notebook(context.new_page())
        page.page.goto(f"{site}lab/index.html?path={name}")
        page.wait_until_idle()
        yield page
        assert elsewhere == []


def run_new(page, source):
    page.page.evaluate(
        """(source) =>
            jupyterapp.shell.currentWidget.model.sharedModel.insertCell(0, {cell_type: "code", source})""",
        source,
    )
    return page.run(0)


def test_a_pupil_plays_solves_and_passes_an_exercise_with_nothing_installed(browser, site):
    with open_lesson(browser, site, "00_play.ipynb") as page:
        board = page.run(1).locator(".rv")
        square(board, "f5").click(timeout=120_000)
        expect(board).to_contain_text("White played")
        button(board, "Why?").click()
        expect(board).to_contain_text("mobility")

        greedy = "lambda p: max(p.legal_moves(), key=lambda move: len(p.flips(move)))"
        expect(run_new(page, f"rv.check('greedy', {greedy})")).to_contain_text("greedy: passed")
        expect(run_new(page, "rv.check('alphabeta', rv.minimax)")).to_contain_text("no pruning")
        puzzle = run_new(page, "rv.puzzle('corners 2')").locator(".rv")
        square(puzzle, "h5").click()
        expect(puzzle).to_contain_text("Solved!")
        expect(run_new(page, "rv.inspector(board.game)")).to_contain_text("frontier")
        expect(run_new(page, "rv.match('easy', rv.GreedyPlayer(), 4, 6)")).to_contain_text("in all")


def test_a_lesson_runs_in_the_site(browser, site, lesson):
    with open_lesson(browser, site, lesson) as page:
        page.command("notebook:run-all-cells")
        assert_ran_cleanly(page)


def test_a_folder_with_work_in_it_is_refused(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(SystemExit, match="not an empty folder"):
        cli.main(["site", str(tmp_path)])
    assert (tmp_path / "index.html").read_text() == "mine"
