"""Textbook search. The algorithms are in `textbook.py`; `run.py` calls them and reports the result."""
