"""Claims about two lines from one position: the best, and the one played. Each is true of them, or None.

`claim.py` says what a claim gives. The others follow the accounts of `../ledger.py`.
"""
