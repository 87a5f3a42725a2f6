"""Making the numbers that the engine ships with. Each command is seeded, and needs Numba.

`rounds.py` trains the evaluation, from `self_play.py` and `fitting.py`; start there. `calibrating.py`
then measures how far a search can be trusted, and `book_making.py` makes the opening book.
"""
