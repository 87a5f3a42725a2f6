"""How the tests and the lessons are shared between pytest's two processes."""

import pytest


@pytest.hookimpl(tryfirst=True)  # xdist reads the groups in this same hook
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.suffix == ".ipynb":  # its cells share a kernel
            item.add_marker(pytest.mark.xdist_group(item.path.stem))
        elif item.get_closest_marker("browser"):  # one browser at a time is enough for two cores
            item.add_marker(pytest.mark.xdist_group("browser"))
