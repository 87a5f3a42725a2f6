"""What a club player sees, beyond the seven tips. The review, the puzzles and `rv.measure` all use these.

`tempo.py` is about having moves left, `edges.py` about edges and diagonals, and `regions.py` about endings.
`tactics.py` spots them in a line of play, and puts them into words.
"""
