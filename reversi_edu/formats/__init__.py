"""Reading and writing the files that Othello players exchange.

Start with `reading.py`, which tells a file's format; `writing.py` and `positions.py` are the other ways in.
The rest is one module a format, of which `ggf.py` is the shortest. Each finds the games in a file,
and `shared/replaying.py` then plays them through. What several formats need is in `shared/`.
"""
