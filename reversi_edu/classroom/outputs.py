"""The files that a tournament leaves for the teacher. Games are read from the journal one at a time."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path

from reversi_edu import files
from reversi_edu.arena.referee import Terms
from reversi_edu.arena.results import game_rows
from reversi_edu.classroom.games import Played
from reversi_edu.classroom.table import Table
from reversi_edu.pictures.table import html_table
from reversi_edu.rules.game import Game
from reversi_edu.rules.position import Position, cells_of, outcome
from reversi_edu.rules.squares import PASS
from reversi_edu.widgets import assets

NAMES = STANDINGS, GAMES, REPORT, FEEDBACK = "standings.csv", "games.csv", "report.html", "feedback"
MOST_INCIDENTS = 5  # in each student's feedback


def write_all(
    folder: Path, table: Table, journal: Iterable[Played], terms: Terms, settings: dict[str, object]
) -> None:
    feedback = feedback_of(journal)
    files.replace(folder / STANDINGS, files.csv_lines(table.rows()))
    files.replace(folder / GAMES, files.csv_lines(game_rows((played.record for played in journal), terms)))
    page = _report(table, journal, terms, settings, feedback)
    files.replace(folder / REPORT, (piece.encode(errors="replace") for piece in page))
    for name, text in feedback.items():
        (folder / FEEDBACK).mkdir(exist_ok=True)
        files.replace(folder / FEEDBACK / f"{name}.txt", [text.encode(errors="replace")])


def feedback_of(games: Iterable[Played]) -> dict[str, str]:
    """For each player that forfeited or printed: each different forfeit once, and one game's printing."""
    told: dict[str, dict[str, str]] = defaultdict(dict)
    for record, incidents in games:
        for side, incident in enumerate(incidents):
            name, rival = record.fixture[:2][side], record.fixture[:2][1 - side]
            if (incident.reason or incident.printed) and len(told[name]) < MOST_INCIDENTS:
                what = f", it forfeited: it {incident.reason}" if incident.reason else ":"
                heading = f"As {('Black', 'White')[side]} against {rival}{what}"
                told[name].setdefault(incident.reason, f"{heading}\n\n{incident.text()}".rstrip() + "\n")
    return {name: "\n".join(texts.values()) for name, texts in sorted(told.items())}


def _report(
    table: Table, games: Iterable[Played], terms: Terms, settings: dict[str, object], feedback: dict[str, str]
) -> Iterator[str]:
    described = ", ".join(f"{name.replace('_', ' ')} {value}" for name, value in settings.items())
    rows = [
        [f"{rank}. {player}", *(f"{cell:g}" for cell in rest)] for rank, player, *rest in table.rows()[1:]
    ]
    heading = ["player", *(str(name).replace("_", " ") for name in table.rows()[0][2:])]
    yield f"""<!doctype html><html lang="en"><meta charset="utf-8"><title>Reversi tournament</title>
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <style>{assets.styles("report.css")}</style>
        <main class="rv rv-page"><h1>Reversi tournament</h1><p>Settings: {escape(described)}.</p>
        <h2>Standings</h2>{_scrolling(html_table([heading, *rows]), "Standings")}
        <p>Ratings are Elo, with 95% intervals: players whose intervals overlap may be equally good.</p>
        <h2>Cross table</h2><p>The points that each row took from each column. Click one for those games.</p>
        {_scrolling(_cross_table(table), "Cross table")}
        <h2>Replays</h2><div id="replay"></div>"""
    if feedback:
        yield "<h2>Forfeits and printing</h2>"
    for name, text in feedback.items():
        yield f"<details><summary>{escape(name)}</summary><pre>{escape(text)}</pre></details>"
    start = cells_of(Position.start(terms.size))
    yield f'</main><script type="application/json" id="games">{{"start": "{start}", "games": ['
    for index, played in enumerate(games):
        yield "," * (index > 0) + json.dumps(_replay(played, terms)).replace("<", "\\u003c")
    yield f']}}</script><script type="module">{assets.script("report.js")}</script></html>'


def _scrolling(table_html: str, label: str) -> str:
    return f'<div class="rv-scrolling" tabindex="0" role="group" aria-label="{label}">{table_html}</div>'


def _cross_table(table: Table) -> str:
    names = [standing.player for standing in table.ranked()]

    def cell(name: str, rival: str) -> str:
        if (standing := table.totals.against.get((name, rival))) is None:
            return "<td></td>"
        tone = "won" if standing.score > 0.5 else "lost" if standing.score < 0.5 else "drawn"
        whose = f'data-player="{escape(name)}" data-rival="{escape(rival)}" title="against {escape(rival)}"'
        return f'<td><button type="button" class="rv-{tone}" {whose}>{standing.points:g}</button></td>'

    header = "".join(
        f'<th scope="col" title="{escape(name)}">{rank}</th>' for rank, name in enumerate(names, 1)
    )
    rows = (
        f'<tr><th scope="row">{rank}. {escape(name)}</th>{"".join(cell(name, rival) for rival in names)}</tr>'
        for rank, name in enumerate(names, 1)
    )
    head = f"<thead><tr><th>player</th>{header}</tr></thead>"
    return f'<table class="rv-cross">{head}<tbody>{"".join(rows)}</tbody></table>'


def _replay(played: Played, terms: Terms) -> dict[str, object]:
    """Each move is the mover's symbol, its square and those that it flips, so the page needs no rules."""
    (black, white, _), game = played.record.fixture, Game.parse(played.record.transcript, terms.size)
    moves = [
        f"{'X' if position.turn.value == 1 else 'O'}{move}{''.join(position.flips(move))}"
        for position, move in zip(game.positions, game.moves, strict=False)
        if move != PASS
    ]
    return {"black": black, "white": white, "result": result_text(played, game), "moves": " ".join(moves)}


def result_text(played: Played, game: Game) -> str:
    names = played.record.fixture[:2]
    forfeits = [
        f"{name} forfeited: it {i.reason}"
        for name, i in zip(names, played.incidents, strict=True)
        if i.reason
    ]
    return "; ".join(forfeits) or outcome(game.position)
