"""Reading what students handed in. Nothing here runs their code."""

import codecs
import hashlib
import json
import unicodedata
from dataclasses import dataclass
from pathlib import Path

SUFFIXES = (".py", ".ipynb")
MOST_BYTES = 20_000_000
MOST_SUBMISSIONS = 1000
LEVEL_PREFIX = "level: "


@dataclass(frozen=True)
class Submission:
    name: str
    file_name: str
    cells: tuple[str, ...] = ()  # a .py file is one cell
    problem: str = ""  # why it cannot be read, if it cannot

    @property
    def is_level(self) -> bool:
        return not self.file_name

    @property
    def fingerprint(self) -> str:
        """Of the code alone, so that saving a notebook with new outputs is no change."""
        return hashlib.sha256(json.dumps([self.cells, self.problem]).encode()).hexdigest()

    @staticmethod
    def of_level(level: str) -> "Submission":
        return Submission(
            LEVEL_PREFIX + level, "", (f"import reversi_edu as rv\nchoose_move = rv.level({level!r})",)
        )


def read_folder(folder: Path) -> tuple[list[Submission], list[str]]:
    """The submissions, and the names of whatever else is there."""
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder")
    visible = sorted(path for path in folder.iterdir() if not path.name.startswith((".", "__")))
    paths = [path for path in visible if path.is_file() and path.suffix.lower() in SUFFIXES]
    if not 2 <= len(paths) <= MOST_SUBMISSIONS:
        raise ValueError(
            f"a tournament needs 2 to {MOST_SUBMISSIONS:,} .py or .ipynb files; {folder} has {len(paths)}"
        )
    submissions: dict[str, Submission] = {}
    for submission in map(read_submission, paths):
        if twin := submissions.get(submission.name.casefold()):
            raise ValueError(
                f"{twin.file_name} and {submission.file_name} have the same name; rename or remove one"
            )
        submissions[submission.name.casefold()] = submission
    return list(submissions.values()), [path.name for path in visible if path not in paths]


def read_submission(path: Path) -> Submission:
    name = unicodedata.normalize("NFC", path.stem.encode(errors="replace").decode())
    if name.startswith(LEVEL_PREFIX):
        raise ValueError(
            f"names that start with {LEVEL_PREFIX!r} are kept for the ladder; rename {path.name}"
        )
    file_name = name + path.suffix.lower()
    try:
        if path.stat().st_size > MOST_BYTES:
            raise ValueError(f"it is over {MOST_BYTES // 10**6} MB")
        text = _decoded(path.read_bytes())
        is_notebook = text.lstrip().startswith("{") and '"cells"' in text  # whatever it was renamed to
        if is_notebook or (path.suffix.lower() == ".ipynb" and "def choose_move" not in text):
            return Submission(name, name + ".ipynb", _code_cells(text))
        return Submission(name, name + ".py", (text,))
    except (OSError, ValueError) as error:
        return Submission(name, file_name, problem=f"could not be read: {error}")


def _decoded(content: bytes) -> str:
    is_wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = content.decode("utf-16" if is_wide else "utf-8-sig")
    except UnicodeDecodeError:
        text = content.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def _code_cells(text: str) -> tuple[str, ...]:
    try:
        return tuple(
            "".join(cell["source"]) for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"
        )
    except (ValueError, LookupError, TypeError, RecursionError):
        raise ValueError("it is not a whole Jupyter notebook") from None
