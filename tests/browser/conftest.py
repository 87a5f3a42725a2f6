from contextlib import ExitStack

import pytest

from tests.browser.lab import Lab, NoChromium, chromium, missing


@pytest.fixture(scope="session")
def browser():
    try:
        with chromium() as launched:
            yield launched
    except NoChromium as error:
        missing(str(error))


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    with Lab(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture
def notebook(lab, browser):
    """Opens a notebook of the given cells. The first starts by importing the package."""
    opened = []
    with ExitStack() as stack:

        def open_one(first, *rest, **options):
            cells = [f"import reversi_edu as rv\n{first}", *rest]
            opened.append(stack.enter_context(lab.notebook(browser, *cells, **options)))
            return opened[-1]

        yield open_one
    assert [error for notebook in opened for error in notebook.errors] == []
