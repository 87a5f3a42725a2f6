"""Take the pictures in docs/images: `python -m tests.browser.screenshots`."""

import tempfile
from pathlib import Path

from tests.browser.lab import Lab, chromium
from tests.browser.widgets import square

IMAGES = Path(__file__).parents[2] / "docs" / "images"


def board(output):
    square(output, "b5").hover()


SCENES = {board: "rv.play(start=rv.Game.parse('f5d6c3d3c4f4c5b3c2e6c6b4'))"}

if __name__ == "__main__":
    cells = [f"import reversi_edu as rv\n{code}" for code in SCENES.values()]
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        Lab(Path(folder)) as lab,
        lab.notebook(browser, *cells, viewport={"width": 1200, "height": 1600}) as notebook,
    ):
        for index, scene in enumerate(SCENES):
            output = notebook.run(index)
            scene(output)
            notebook.page.wait_for_timeout(1500)
            output.locator(".rv").first.screenshot(path=IMAGES / f"{scene.__name__}.png")
