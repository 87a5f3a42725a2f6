"""Results that the textbook search would not give. The kind says how one was come by."""

from reversi_edu.search.result import SearchResult


class SelectiveResult(SearchResult):
    """ProbCut left out lines that looked clearly good or bad."""


class SelectiveEnding(SelectiveResult):
    """After a search of this depth, one went to the end. `value` is its likely margin, and not a proof."""


class BookResult(SearchResult):
    """Looked up in the opening book."""
