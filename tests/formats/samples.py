"""Games to write and read, and a WTHOR writer to make archives of them."""

import struct

import reversi_edu as rv
from tests.strategies import MANY_PASSES, random_game

FULL = random_game(1).transcript
GAMES = [rv.Game.parse(text) for text in (FULL, MANY_PASSES, "f5d6c3")]
SUFFIXES = [".txt", ".pgn", ".ggf", ".sgf"]
START = "-" * 27 + "O*------*O" + "-" * 27


def transcripts(games):
    return [game.transcript for game in games]


def wthor_file(games, size=8):
    records = []
    for game in games:
        codes = bytes(10 * int(move[1]) + ord(move[0]) - 96 for move in game.moves if move != rv.PASS)
        records.append(struct.pack("<HHHBB60s", 0, 1, 2, 34, 32, codes))
    return struct.pack("<4BIHHB3x", 20, 24, 1, 1, len(games), 0, 1999, size) + b"".join(records)


def wthor_names(names, width):
    header = struct.pack("<4BIH6x", 20, 24, 1, 1, 0, len(names))
    return header + b"".join(name.encode("latin-1").ljust(width, b"\0") for name in names)
