"""From bytes to text, however the file was saved; and from text to what is safe to print."""

import re
from json import detect_encoding  # which kind of Unicode

# Control codes, line ends, codes that turn the rest of a line round, and surrogates.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def decoded(content: bytes, declared: str | None = None) -> str:
    """`content` in the encoding that its byte-order mark gives, or else the first of ours that fits."""
    from bs4.dammit import UnicodeDammit

    # Unicode seldom fits by chance, and editors leave old declarations behind. Latin-1 fits anything.
    encodings = [detect_encoding(content), declared or "windows-1252", "windows-1252", "latin-1"]
    return UnicodeDammit(content, user_encodings=encodings).unicode_markup or ""


def printable(text: str) -> str:
    """A name may hold codes that a terminal would obey, or half a character. Each becomes a �."""
    return _UNPRINTABLE.sub("\ufffd", text)
