"""A walk through the openings, and a drill. Start at `widget.py`, then `walk.py`."""
