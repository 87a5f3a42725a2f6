"""Teaching the game: why one move beats another, the seven tips, puzzles, and the review of a game."""
