"""Reading and writing the files that Othello players exchange.

Start with `reading.py`. Each format has a module that cuts a file into entries, one for each game.
`entries.py` then reads them one by one, so that a bad game need not cost the others.
"""
