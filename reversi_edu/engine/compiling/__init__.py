"""Turning the kernels into machine code. Nothing here changes an answer, so a first reading can skip it.

`compiler.py` hands plain functions to Numba. `instructions.py` has the few that it replaces, with
ones that work on several numbers at once; `lanes.py` is the arithmetic that those are written in.
"""
