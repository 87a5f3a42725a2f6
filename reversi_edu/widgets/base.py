"""What all our widgets share: one lock, one synced state, and a picture for when there is no kernel."""

import threading
from collections.abc import Callable
from typing import Any

import anywidget
import traitlets
from IPython.display import DisplayHandle, display

from reversi_edu.widgets.job import traceback_text
from reversi_edu.widgets.still import still_output


class LiveWidget(anywidget.AnyWidget):
    """The browser sends `{"action": name, ...arguments}`. We carry it out, and send the new `state`."""

    state = traitlets.Dict().tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        self._lock = threading.RLock()  # messages may arrive on different threads
        self._still: DisplayHandle | None = None
        super().__init__(**traits)
        self.add_class("rv-host")
        self.on_msg(self._receive)

    def _actions(self) -> dict[str, Callable[..., None]]:
        """What the browser may ask for, by name."""
        raise NotImplementedError

    def _publish(self) -> None:
        """Bring the traits up to date."""
        raise NotImplementedError

    def _picture_html(self) -> str:
        raise NotImplementedError

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        arguments = dict(message)
        action = (self._actions() | {"refresh_still": self._refresh_still})[arguments.pop("action")]
        with self._lock:
            try:
                action(**arguments)
                self._publish()
            except Exception as error:  # perhaps from a user's observer; raised here, no cell would show it
                self.send({"failure": traceback_text(error)})
        if message["action"] == "tick":
            self.send({"ticked": True})

    def _refresh_still(self) -> None:
        if self._still is not None:
            self._still.update(still_output(self._picture_html()), raw=True)

    def _ipython_display_(self) -> None:
        data, metadata = self._repr_mimebundle_()
        display(data, metadata=metadata, raw=True)
        self._still = display(still_output(self._picture_html()), raw=True, display_id=True)

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return {**data, "text/html": self._picture_html()}, metadata
