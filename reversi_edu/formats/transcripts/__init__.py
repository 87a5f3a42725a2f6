"""Transcripts: bare moves, such as f5d6c3, among whatever else people type.

Start at `games.py`. Nothing marks where a game ends, so reading takes three steps: `lines.py` finds
the moves, `details.py` gives them their names, and `grouping.py` joins the lines of each game.
"""
