"""Search trees: recording one from a real search, and showing it as it stood at any step.

`recording.py` watches the textbook searches and `tracing.py` watches a student's. Both give a `SearchTree`.
"""
