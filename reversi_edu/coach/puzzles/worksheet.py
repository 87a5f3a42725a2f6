"""Puzzles as one web page to print, with the answers on a page of their own."""

from html import escape

from reversi_edu.coach.puzzles.puzzle import Puzzle
from reversi_edu.diagrams import diagram

_STYLE = """
body { max-width: 46em; margin: 2em auto; padding: 0 1em; font: 11pt/1.35 system-ui, sans-serif }
h1, h2 { margin: 0 0 .4em; font-size: 15pt }
main { display: grid; grid-template-columns: 1fr 1fr; gap: .8em 2em }
figure { margin: 0; break-inside: avoid; overflow-wrap: anywhere }
img { display: block; width: 6cm }
section { break-before: page; margin-top: 3em }
li { margin-bottom: .5em }
@media print { body, section { margin: 0 auto } }
"""


def worksheet_html(title: str, puzzles: list[Puzzle]) -> str:
    figures = "".join(
        f"<figure>{diagram(puzzle.position, '', marks=puzzle.lit)._repr_html_()}"
        f"<figcaption><b>{number}.</b> {escape(puzzle.question)}</figcaption></figure>"
        for number, puzzle in enumerate(puzzles, 1)
    )
    answers = "".join(
        f"<li>{escape(f'{puzzle.solution()} {puzzle.moral}'.strip())}</li>" for puzzle in puzzles
    )
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{escape(title)}</title>'
        f"<style>{_STYLE}</style><h1>{escape(title)}</h1><p>Name: ______________________</p>"
        f"<main>{figures}</main><section><h2>Answers</h2><ol>{answers}</ol></section></html>"
    )
