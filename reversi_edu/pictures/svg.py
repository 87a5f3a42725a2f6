"""Writing SVG, and showing it in a notebook."""

import re
import textwrap
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path

from reversi_edu import files

FONT = "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif"
NO_MATHS = "tex2jax_ignore mathjax_ignore"  # or a notebook reads the text between two $ as a formula
_NOT_ALLOWED_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def element(tag: str, *children: str, **attributes: object) -> str:
    """One element. In an attribute's name, `_` stands for `-`. The children must be markup already."""
    written = "".join(
        f' {name.replace("_", "-")}="{escape(f"{value:g}" if isinstance(value, float) else str(value))}"'
        for name, value in attributes.items()
    )
    return f"<{tag}{written}>{''.join(children)}</{tag}>" if children else f"<{tag}{written}/>"


def escaped(words: str) -> str:
    return escape(_NOT_ALLOWED_IN_XML.sub("\ufffd", words))


def paragraph(words: str) -> str:
    return f'<p class="{NO_MATHS}">{escaped(words)}</p>'


def text(words: str, x: float, y: float, size: float, fill: str, **attributes: object) -> str:
    """`words`, centred on (x, y). They stay text whatever they hold."""
    return element("text", escaped(words), x=x, y=y + 0.35 * size, font_size=size, fill=fill, **attributes)


def wrapped(words: str, width: float, size: float) -> list[str]:
    """`words` in lines that fit `width`, going by the width of an average letter."""
    return textwrap.wrap(words, int(width / (0.54 * size)))


def image_source(svg: str) -> str:
    return "data:image/svg+xml;base64," + b64encode(svg.encode()).decode()


def image_html(svg: str, description: str) -> str:
    """An untrusted notebook, such as any fresh copy, shows SVG only inside an <img>."""
    return f'<img src="{image_source(svg)}" alt="{escaped(description)}" style="max-width:100%;height:auto">'


@dataclass(frozen=True, repr=False)
class Picture:
    """A drawing that shows itself in a notebook."""

    markup: str
    width: float
    height: float
    description: str

    @property
    def svg(self) -> str:
        """The picture as an SVG document."""
        return element(
            "svg",
            element("title", escaped(self.description)),
            self.markup,
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {self.width:g} {self.height:g}",
            width=self.width,
            height=self.height,
            font_family=FONT,
            text_anchor="middle",
        )

    def save(self, path: str | Path, *, overwrite: bool = False) -> None:
        """Write an SVG file. A different file that is already there is kept, unless you say `overwrite`."""
        files.save(path, self.svg.encode(), ".svg", overwrite)

    def _repr_html_(self) -> str:
        return image_html(self.svg, self.description)

    def __repr__(self) -> str:
        return f"<picture: {self.description}>"


def in_a_row(pictures: Sequence[Picture], gap: float = 14) -> Picture:
    placed, x = [], 0.0
    for picture in pictures:
        placed.append(element("g", picture.markup, transform=f"translate({x:g})"))
        x += picture.width + gap
    description = " / ".join(picture.description for picture in pictures)
    return Picture("".join(placed), x - gap, max(picture.height for picture in pictures), description)
