"""Giving details such as "Black: Ada" to the right moves: most files put them above, and some below."""

from collections.abc import Iterator

from reversi_edu.formats.shared.game_details import LABELS
from reversi_edu.formats.shared.spotting import holds_moves
from reversi_edu.formats.transcripts.lines import Detail, Line, detail_in, is_comment, sorted_lines

_NAMES = ("black", "white")


def lines_with_details(text: str) -> Iterator[Line]:
    """Names that have no moves make a line of their own, so that they are not given to another game."""
    written = text.split("\n")
    details_follow = _details_follow(written)
    above: list[Line] = []  # the last line of moves, held back for any details below it
    waiting: list[Detail] = []  # those for the next line
    for item in sorted_lines(written):
        if isinstance(item, Line):
            yield from above
            if details_follow and any(_is_name(detail) and not detail.is_comment for detail in waiting):
                yield _alone(waiting)
                waiting = []
            item.details = {detail.label: detail.value for detail in waiting} | item.details
            above, waiting = [item], []
        elif item.label not in LABELS:
            continue
        elif above and not waiting and _goes_up(item, details_follow) and item.label not in above[0].details:
            above[0].details[item.label], above[0].is_last = item.value, True
        elif _is_name(item) and any(detail.label == item.label for detail in waiting):
            yield from [*above, _alone(waiting)]
            above, waiting = [], [item]
        elif item.label != "result" or item.is_set_apart or item.is_headed:
            waiting.append(item)
    last = {detail.label: detail.value for detail in waiting if not detail.is_comment or detail.is_headed}
    if above and last and not (waiting[-1].is_headed or last.keys() & above[0].details.keys()):
        above[0].details, above[0].is_last = above[0].details | last, True
    elif any(map(_is_name, waiting)):
        above.append(_alone(waiting))
    yield from above


def _details_follow(lines: list[str]) -> bool:
    """Whether names touch the moves above more often than those below, or else come last in the file."""
    kinds = "".join(map(_kind, lines)).strip()
    below, above = kinds.count("mn"), kinds.count("nm")
    return below > above or (below == above and kinds[:1] + kinds[-1:] == "mn")


def _kind(line: str) -> str:
    """A letter for moves or a name, a space for a gap or a title, and nothing for the rest."""
    if is_comment(line):
        return ""
    if detail := detail_in(line):
        return "n" if detail[0] in _NAMES else ""
    return "m" if holds_moves(line) else " "


def _goes_up(detail: Detail, details_follow: bool) -> bool:
    is_score_just_below = detail.label == "result" and not detail.is_set_apart
    return not detail.is_headed and (is_score_just_below or (details_follow and not detail.is_comment))


def _is_name(detail: Detail) -> bool:
    """A comment such as "# Black: takes the corner" is only a name under a heading."""
    return detail.label in _NAMES and (detail.is_headed or not detail.is_comment)


def _alone(details: list[Detail]) -> Line:
    return Line(details[0].number, is_headed=True, is_last=True)
