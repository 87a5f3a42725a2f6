"""The live widgets, and in `frontend/` the JavaScript that draws them.

Python owns the state and sends it whole. The browser draws it and sends back clicks; it knows no
rules. To follow a click, read `frontend/play.js`, then `play.py`, then `session.py`.
"""
