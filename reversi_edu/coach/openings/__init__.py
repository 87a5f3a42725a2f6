"""Openings: `names.py` knows what players call them, and `archive.py` what was played in many games."""
