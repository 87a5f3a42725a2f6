"""The rules of Reversi: bitboards, `Position` and `Game`. Start reading at `position.py`."""
