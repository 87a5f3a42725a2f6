"""The live widgets, and in `frontend/` the JavaScript that draws them.

Python owns the state and sends it whole. The browser draws it and sends back clicks; it knows no
rules. Each widget is a thin class over plain objects that hold its logic:

    the board      play.py, then session.py, with history.py, seats.py, why.py and shelf.py
    a puzzle       puzzle_board.py, then practice.py, then attempt.py
    a review       review.py, then reviewing.py, then exploring.py
    the inspector  inspector.py, then inspection.py
    a search tree  tree.py, then stepper.py

To follow a click, start at `frontend/play.js`.
"""
