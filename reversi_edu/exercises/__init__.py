"""Checking a student's function, and naming its bug. Start with `checker.py`."""
