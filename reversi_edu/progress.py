"""Showing how far a long job has got, and leaving no trace once it is done."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

QUIET_SECONDS = 1.0  # a job that ends sooner needs no bar
REDRAW_SECONDS = 0.2
Advance = Callable[[int], object]


@contextmanager
def progress_bar(total: int, unit: str, is_wanted: bool = True) -> Iterator[Advance]:
    """Gives a function to call with the number of units just done."""
    if not is_wanted:
        yield lambda count: None
    elif _is_in_notebook():
        with _notebook_bar(total, unit) as advance:
            yield advance
    else:
        from tqdm import tqdm

        with tqdm(total=total, unit=unit, delay=QUIET_SECONDS, leave=False, disable=None) as bar:
            yield bar.update


def _is_in_notebook() -> bool:
    return "IPython" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel")


@contextmanager
def _notebook_bar(total: int, unit: str) -> Iterator[Advance]:
    # tqdm's bar is a widget, which a saved notebook would keep or not, depending on the machine's speed.
    from IPython.display import display

    output, done, next_draw = display(display_id=True), 0, time.monotonic() + QUIET_SECONDS

    def advance(count: int) -> None:
        nonlocal done, next_draw
        done += count
        if time.monotonic() >= next_draw:
            next_draw = time.monotonic() + REDRAW_SECONDS
            bar = f'<progress value="{done}" max="{total}"></progress>'
            output.update({"text/html": f"<label>{bar} {done:,} of {total:,} {unit}s</label>"}, raw=True)

    try:
        yield advance
    finally:
        output.update({}, raw=True)
