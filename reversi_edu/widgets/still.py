"""The picture that stands in for a widget in a saved notebook.

Reopened without its kernel, a widget shows only "model not found". So each widget is followed by
a second, hidden output. Its style sheet swaps the two whenever the first holds no live widget.
Where that style sheet has no effect, the second stays hidden.
"""

from typing import Any

_NOT_LIVE = ".jp-OutputArea-child:not(:has(.rv))"
_STYLE = (
    f"{_NOT_LIVE}:has(+ * .rv-still) {{ display: none }} "
    f"{_NOT_LIVE} + * .rv-still {{ display: block !important }}"
)


def still_output(picture_html: str) -> dict[str, Any]:
    note = "<p><em>This is a picture. Run the cell to make it live.</em></p>"
    hidden = f'<div class="rv-still" style="display:none">{picture_html}{note}</div>'
    return {"text/html": f"<style>{_STYLE}</style>{hidden}"}
