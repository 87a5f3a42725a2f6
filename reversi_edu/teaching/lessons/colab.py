"""The lessons for Google Colab, where each notebook starts on a new machine that lacks this package."""

import json
import re

from reversi_edu.teaching.lessons.cells import (
    COLAB_CAPTION,
    Cell,
    Notebook,
    caption_of,
    is_folded,
    source_of,
    unrun,
)

_ADDRESS = re.compile(r"((git\+)?https?://|/)[\w.~:/@%+=?&#,() -]+")  # nothing that IPython or a shell obeys
_PACKAGE_FILE = re.compile(r"\.(whl|zip|tar\.gz)([?#].*)?$")
_LINK_TO_A_LESSON = re.compile(r"\[([^\]]*)\]\(\d\d_\w+\.ipynb[^)]*\)")
_NOTE = (
    "**In Colab**, ▶ is to the left of each cell, and *Run all* is in the *Runtime* menu. Run the cell above "
    "first. Your code is saved with the notebook, but Colab forgets your games and puzzles when you leave."
)


def for_colab(lesson: Notebook, address: str) -> Notebook:
    """`address` is where pip finds the package: a git repository, or a wheel on the web or on a drive."""
    code = f"{COLAB_CAPTION}Run this first, and wait for it\n%pip install --quiet '{_for_pip(address)}'"
    install = {"cell_type": "code", "id": "colab-install", "metadata": {"cellView": "form"}, "source": code}
    note = {"cell_type": "markdown", "id": "colab-note", "metadata": {}, "source": _NOTE}
    return lesson | {"cells": [unrun(install), note, *map(_adapted, lesson["cells"])]}


def _for_pip(address: str) -> str:
    if not _ADDRESS.fullmatch(address := address.strip()):
        raise ValueError(
            f"--colab takes the web address of this package's git repository or wheel, not {address!r}"
        )
    return f"git+{address}" if address.startswith("http") and not _PACKAGE_FILE.search(address) else address


def _adapted(cell: Cell) -> Cell:
    if cell["cell_type"] != "code":  # a link cannot reach another notebook
        return cell | {"source": _LINK_TO_A_LESSON.sub(r"\1", source_of(cell))}
    if "rv-picture-note" in json.dumps(cell["outputs"]):  # the picture of a widget
        cell = unrun(cell)
    if not is_folded(cell):
        return cell
    caption, code = caption_of(source_of(cell)).removeprefix("# "), source_of(cell).partition("\n")[2]
    source = f"{COLAB_CAPTION}{caption}\n{code}"
    return cell | {"source": source, "metadata": cell["metadata"] | {"cellView": "form"}}
