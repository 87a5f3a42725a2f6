"""From bytes to text, however the file was saved."""

import codecs
import re
import unicodedata
from contextlib import suppress

_OTHER_FILES = {
    b"PK\x03\x04": "a zip archive or a workbook; unpack it, or save the sheet as CSV",
    b"\x1f\x8b": "a gzip archive; unpack it",
    b"BZh9": "a bzip2 archive; unpack it",
    b"\xd0\xcf\x11\xe0": "an Office document; save it as CSV or plain text",
    b"{\\rtf": "rich text; save it as plain text",
    b"%PDF-": "a PDF document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16's, with which it begins
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# Python reads a byte that is not UTF-8 as 0xDC00 plus that byte. This is what Windows means by each.
_STRAY_BYTES = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}


def text_of(content: str | bytes) -> str:
    """`content` as text, with plain line ends and no byte-order marks."""
    text = _decoded(content) if isinstance(content, bytes) else content
    text = text.replace("\ufeff", "").rstrip("\x00\x1a")  # padding, and the end mark of DOS
    if not text or text.isspace():
        raise ValueError("it is empty")
    if "\x00" in text:
        raise ValueError("it is neither text nor a WTHOR file")
    text = re.sub("\r\r?\n?", "\n", text) if "\r" in text else text
    return re.sub(r"(?m)^```\w*$", "", text) if "```" in text else text  # as copied from a chat


def plain(text: str) -> str:
    """`text` in lower case, with full-width letters and odd spaces made plain."""
    return unicodedata.normalize("NFKC", text).replace("\u200b", "").replace("\ufeff", "").strip().lower()


def _decoded(data: bytes) -> str:
    for signature, kind in _OTHER_FILES.items():
        if data.startswith(signature):
            raise ValueError(f"it is {kind}")
    if encoding := _wide_encoding(data):
        return data.decode(encoding, "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        if declared := re.search(rb"CA\[([\w-]{1,20})\]", data[:2000]):  # as SGF names its encoding
            with suppress(LookupError, ValueError):
                return data.decode(declared[1].decode())
        return data.decode(errors="surrogateescape").translate(_STRAY_BYTES)


def _wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32, known by its mark or by every other byte being zero."""
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    even, odd = data[0:200:2], data[1:200:2]
    for encoding, high, low in ("utf-16-le", odd, even), ("utf-16-be", even, odd):
        if 2 * high.count(0) > len(high) and 0 not in low:
            return encoding
    return None
