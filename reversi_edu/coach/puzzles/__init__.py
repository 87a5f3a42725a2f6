"""Puzzles. No answer is stored: the rules or the solver judge each attempt, so all good answers count."""
