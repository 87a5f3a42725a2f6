"""Writing results without harming what is there."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path


def save(path: str | Path, content: bytes, suffix: str, overwrite: bool) -> None:
    """A different file that is already there is kept, unless `overwrite` is set."""
    path = Path(path).expanduser()
    if path.suffix.lower() != suffix:
        raise ValueError(
            f"this saves as {suffix[1:].upper()}, so the name must end in {suffix}, not {path.name!r}"
        )
    if not path.parent.is_dir():
        raise FileNotFoundError(f"there is no such folder as {str(path.parent.absolute())!r}")
    if not overwrite and path.exists() and path.read_bytes() != content:
        raise FileExistsError(f"{path} already exists; choose another name, or pass overwrite=True")
    replace(path, [content])


def replace(path: Path, pieces: Iterable[bytes]) -> None:
    """Write a file whole or not at all."""
    unfinished = path.with_name(f".{path.name}.unfinished")
    try:
        with unfinished.open("wb") as file:
            file.writelines(pieces)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def csv_lines(rows: Iterable[Sequence[object]]) -> Iterator[bytes]:
    """CSV that a spreadsheet opens rightly: a BOM for the accents, and no text taken for a formula."""
    yield "\ufeff".encode()
    for row in rows:
        line = io.StringIO()
        is_formula = [isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@")) for cell in row]
        csv.writer(line).writerow(
            f"'{cell}" if risky else cell for cell, risky in zip(row, is_formula, strict=True)
        )
        yield line.getvalue().encode(errors="replace")
