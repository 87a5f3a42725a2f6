"""Splitting a transcript, as people write it, into moves."""

import re
from collections.abc import Iterator

from reversi_edu.rules.board_text import plain_text
from reversi_edu.rules.squares import PASS
from reversi_edu.support.arguments import brief

_TOKEN = re.compile(
    r"""
      [-=–—]*> | [→⇒⇨➔➜➝➞➡⟶▶►]\ufe0f?               # an arrow
    | (?P<pass>   pass | pa | ps | -- )
    | (?P<square> [a-z]\d (?=\d+[.)]) | [a-z]\d+ )  # in "1.f52.d6" the 2 numbers the next move
    | \d+ (?: [.):]+ | (?=\s+[a-z]) )               # a move number
    | \#.*                                          # a comment
    | \A [\s\[(]+ | [\])] [\s\]),]*+ \Z             # the brackets of a list
    | [\s,;.|/\-‐–—、"'‘’“”]                        # a separator
    | (?P<unreadable> .[^ \t\n]* )
    """,
    re.VERBOSE | re.ASCII,
)
_TIDY = re.compile(r"(?:[a-h][1-8](?!\d)\s*+|\d++\.\s*+|--\s*+|\s++)*+", re.ASCII)
_TIDY_MOVE = re.compile("[a-h-].")
_SCORE = re.compile(r"(?<!\S)\(?(\d\d? ?[-–:] ?\d\d?|1/2-1/2|½-½|\*)\)?\s*\Z")


def written_moves(text: object) -> Iterator[str]:
    """The moves of a transcript, legal or not, with any written pass as `PASS`."""
    text = plain_text(text, "transcript")
    if _TIDY.fullmatch(text):  # as in nearly every file, and far quicker to read
        moves = _TIDY_MOVE.findall(text)
        return iter([PASS if move == "--" else move for move in moves] if "--" in text else moves)
    return _token_by_token(text)


def _token_by_token(text: str) -> Iterator[str]:
    number = 1
    for token in _TOKEN.finditer(text):
        if (kind := token.lastgroup) == "unreadable":
            word = brief(token[0], limit=20)
            raise ValueError(f"move {number}: cannot read {word}; a move is a square such as f5, or pass")
        if kind:
            yield token[0] if kind == "square" else PASS
            number += 1


def moves_and_score(text: str) -> tuple[str, str]:
    """`text` without the score that may close it, such as 20-44; and that score."""
    score = _SCORE.search(text, max(0, len(text.rstrip()) - 9))
    return (text[: score.start()], score[1]) if score else (text, "")
