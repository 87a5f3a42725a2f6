"""A search tree as a static picture."""

from collections.abc import Iterator, Sequence

from reversi_edu.pictures.svg import Picture, element, text, wrapped
from reversi_edu.pictures.tree_layout import BOX_HEIGHT, ROW_HEIGHT, Box, lay_out

INK, FAINT, BEST = "#1b1f1d", "#6e7672", "#1f6b43"
LEFT, TOP = 96, 14
FILL_AND_STROKE = {
    "pruned": ("#f1f2f1", "#b9bebb"),
    "future": ("#ffffff", "#b9bebb"),
    "needless": ("#fdefcf", "#b07a08"),
    "missed": ("#fde0dc", "#d23b27"),
}
LEGEND = {
    "best": "Green: the best line.",
    "pruned": "Grey: never searched.",
    "needless": "Amber: searched without need.",
    "missed": "Red: skipped, but could change the answer.",
    "folded": "Dots: more below.",
}


def tree_picture(root: Box, sides: Sequence[str], caption: str) -> Picture:
    """`sides` names who moves on the even rows and on the odd ones."""
    tree_width, tree_height = lay_out(root)
    width = max(LEFT + tree_width + TOP, 420)
    boxes = list(root.walk())
    shown = {box.state for box in boxes} | {"best" for box in boxes if box.on_best_line}
    shown |= {"folded" for box in boxes if box.is_folded}
    legend = " ".join(words for key, words in LEGEND.items() if key in shown)
    lines = [*wrapped(caption, width - 24, 13), *wrapped(legend, width - 24, 13)]
    height = TOP + tree_height + 26 + 18 * len(lines)

    markup = [element("rect", width=width, height=height, rx=8, fill="#fff")]
    for row in range(max(len(box.line) for box in boxes) + 1):
        y = TOP + ROW_HEIGHT * row + BOX_HEIGHT // 2
        markup.append(text(sides[row % 2], 10, y, 12, FAINT, text_anchor="start"))
    drawing = [
        *(edge for box in boxes for edge in _edges(box)),
        *(part for box in boxes for part in _box(box)),
    ]
    markup.append(element("g", *drawing, transform=f"translate({LEFT} {TOP})"))
    for index, line in enumerate(lines):
        markup.append(text(line, 10, TOP + tree_height + 28 + 18 * index, 13, INK, text_anchor="start"))
    return Picture("".join(markup), width, height, caption)


def _edges(box: Box) -> Iterator[str]:
    for child in box.children:
        style: dict[str, object] = {"stroke": FAINT}
        if child.on_best_line:
            style = {"stroke": BEST, "stroke_width": 3}
        elif child.state in FILL_AND_STROKE:
            dashes = "none" if child.state == "needless" else "4 3"
            style = {"stroke": FILL_AND_STROKE[child.state][1], "stroke_dasharray": dashes}
        yield element("line", x1=box.x, y1=box.y + BOX_HEIGHT, x2=child.x, y2=child.y, **style)


def _box(box: Box) -> Iterator[str]:
    fill, stroke = FILL_AND_STROKE.get(box.state, ("#dcefe4", BEST) if box.on_best_line else ("#fff", INK))
    corner = 14 if len(box.line) % 2 else 4  # MIN is round, MAX is square
    place = {"x": box.x - box.width / 2, "y": box.y, "width": box.width, "height": BOX_HEIGHT, "rx": corner}
    yield element("rect", **place, fill=fill, stroke=stroke, stroke_width=2 if box.on_best_line else 1)
    yield text(
        box.title, box.x, box.y + (11 if box.label else 19), 11, FAINT if box.state == "pruned" else INK
    )
    if box.label:
        yield text(box.label, box.x, box.y + 26, 12, INK, font_weight=700)
    if box.is_folded:
        yield text("···", box.x, box.y + BOX_HEIGHT + 6, 14, FAINT)
