"""Joining the front end's files into the one module and one style sheet that anywidget loads.

anywidget loads its module from a blob, which cannot import a sibling file. Joining them here
means that installing needs no Node. The price is that top-level names must differ between files.
"""

import re
from pathlib import Path

FRONTEND = Path(__file__).parent / "frontend"
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w-]+\.js)";\n', re.MULTILINE)
_NAMED_EXPORT = re.compile(r"^export (?!default)", re.MULTILINE)
_COMMENT = re.compile(r"^ */\*(?:(?!\*/).)*\*/\n", re.MULTILINE | re.DOTALL)  # on lines of its own


def script(entry: str) -> str:
    """The module `entry`, after all those that it imports."""
    joined: dict[str, str] = {}

    def add(name: str) -> None:
        source = _read(name)
        for imported in _IMPORT.findall(source):
            if imported not in joined:
                add(imported)
        joined[name] = _NAMED_EXPORT.sub("", _IMPORT.sub("", source))

    add(entry)
    return "\n".join(joined.values())


def styles(*names: str) -> str:
    """The look that all widgets share, then these style sheets."""
    return "\n".join(map(_read, ("theme.css", "board.css", *names)))


def _read(name: str) -> str:
    return _COMMENT.sub("", (FRONTEND / name).read_text(encoding="utf-8"))
