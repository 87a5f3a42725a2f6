"""The picture that stands in for a widget in a saved notebook.

Reopened without its kernel, a widget shows only "model not found". So each widget is followed by
a second, hidden output. Its style sheet swaps the two whenever the first holds no live widget.
Where that style sheet has no effect, the second stays hidden.
"""

from typing import Any

from IPython.display import DisplayHandle, display

_NOT_LIVE = ".jp-OutputArea-child:not(:has(.rv))"
_STYLE = (
    f"{_NOT_LIVE}:has(+ * .rv-still) {{ display: none }} "
    f"{_NOT_LIVE} + * .rv-still {{ display: block !important }}"
)


class HasStill:
    """Mixed into a widget, before its ipywidgets base class."""

    _still: DisplayHandle | None = None
    _still_html = ""

    def _picture_html(self) -> str:
        raise NotImplementedError

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        bundle = super()._repr_mimebundle_(**options)  # type: ignore[misc]
        data, metadata = bundle if isinstance(bundle, tuple) else (bundle, {})
        return {**data, "text/plain": repr(self), "text/html": self._picture_html()}, metadata

    def _ipython_display_(self) -> None:
        data, metadata = self._repr_mimebundle_()
        display(data, metadata=metadata, raw=True)
        self._still_html = data["text/html"]
        self._still = display(_hidden_output(self._still_html), raw=True, display_id=True)

    def _refresh_still(self) -> None:
        if self._still is not None and (picture := self._picture_html()) != self._still_html:
            self._still_html = picture
            self._still.update(_hidden_output(picture), raw=True)


def _hidden_output(picture_html: str) -> dict[str, str]:
    note = "<p><em>This is a picture. Run the cell to make it live.</em></p>"
    hidden = f'<div class="rv-still" style="display:none">{picture_html}{note}</div>'
    return {"text/html": f"<style>{_STYLE}</style>{hidden}"}
