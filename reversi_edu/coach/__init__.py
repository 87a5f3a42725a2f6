"""Explaining moves: what each is worth, and why one beats another."""
