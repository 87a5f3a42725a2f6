"""Matches and tournaments between players in this kernel, with honest error bars. Start at `contests.py`."""
