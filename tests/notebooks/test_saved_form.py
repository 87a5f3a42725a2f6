"""nbval passes a notebook that has no outputs, so check that ours have them."""

import nbformat
import pytest

from reversi_edu.course.handing_out import lesson_files
from tests.notebooks.refresh import WIDGET_VIEW


@pytest.mark.parametrize("path", lesson_files(), ids=lambda path: path.name)
def test_a_lesson_is_saved_with_outputs_that_show_without_a_kernel(path):
    notebook = nbformat.read(path, as_version=4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    shown = [kind for cell in code for output in cell.outputs for kind in output.get("data", {})]
    assert "text/html" in shown
    assert WIDGET_VIEW not in shown
    assert "widgets" not in notebook.metadata
    assert path.stat().st_size < 400_000
