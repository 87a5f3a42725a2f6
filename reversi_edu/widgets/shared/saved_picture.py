"""The picture that stands in for a widget in a saved notebook.

Reopened without its kernel, a widget shows only "model not found". So each widget is followed by
a second output, whose picture is kept up to date. Its style sheet hides it, and swaps the two whenever
the first holds no live widget. An untrusted notebook drops style sheets, and then only the second shows.
"""

import sys
from typing import Any

from IPython.display import DisplayHandle, display

from reversi_edu.pictures.html import render

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


class HasSavedPicture:
    """Mixed into a widget, before its ipywidgets base class."""

    model_id: str
    _saved_output: DisplayHandle | None = None
    _saved_html = ""

    def _picture_html(self) -> str:
        raise NotImplementedError

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return self._live() | {"text/html": self._picture_html()}, {}

    def _live(self) -> dict[str, Any]:
        """What makes a notebook draw the widget. ipywidgets 7 has no method that gives it."""
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        return {WIDGET_VIEW: view, "text/plain": repr(self)}

    def _ipython_display_(self) -> None:
        if colab := sys.modules.get("google.colab.output"):  # its pages lack what the style sheet looks for
            colab.enable_custom_widget_manager()  # even for a box, which may be given a board later
            display(self._live(), raw=True)
            return
        data, _ = self._repr_mimebundle_()
        self._saved_html = data["text/html"]
        display(data | _output(self._saved_html, is_first=True), raw=True)
        self._saved_output = display(_output(self._saved_html), raw=True, display_id=True)

    def _refresh_picture(self) -> None:
        if self._saved_output is not None and (picture := self._picture_html()) != self._saved_html:
            self._saved_html = picture
            self._saved_output.update(_output(picture), raw=True)


def _output(picture_html: str, is_first: bool = False) -> dict[str, str]:
    html = render("widgets/shared/saved_picture.html.jinja", picture=picture_html, is_first=is_first)
    return {"text/html": html}
