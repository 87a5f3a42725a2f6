"""The engine's speed beside its peers, and its memory."""

import subprocess
import sys
import time

import numpy as np

import reversi_edu as rv
from tests.benchmarks.measuring import medians, row, seconds
from tests.benchmarks.problems import norvigs_weights, problems
from tests.benchmarks.zebra import zebra


def faster(work, ours, peer_name, peer):
    row(work, f"{ours:.3g} s", f"{peer_name} {peer:.3g} s", f"{peer / ours:.1f}")


def rust_perft(board, depth):
    """The quickest way that we found: the last ply is counted from a bitboard, in line."""
    children = board.get_child_boards()
    if not children:
        if board.is_game_over():
            return 1
        board.do_pass()
        children = [board]
    if depth == 2:
        return sum([child.get_legal_moves().bit_count() or 1 for child in children])
    return sum([rust_perft(child, depth - 1) for child in children])


def perft():
    import rust_reversi

    works = [lambda: rv.perft(rv.Position.start(), 10), lambda: rust_perft(rust_reversi.Board(), 10)]
    assert [work() for work in works] == [24571284, 24571284]
    ours, peer = medians(*works)
    faster("`rv.perft` 10 (24.6 million leaves)", ours, "rust-reversi from Python", peer)


def midgames():
    import rust_reversi as rust

    positions, table = [position for position, _ in problems("midgames.obf")], norvigs_weights()
    engine, search = (
        rv.Engine(8, rv.SquareWeights(table)),
        rust.AlphaBetaSearch(rust.MatrixEvaluator(table), 7, 1 << 20),
    )
    boards = [rust.Board() for _ in positions]
    for board, position in zip(boards, positions, strict=True):
        board.set_board_str(position.to_text()[:64], rust.Turn.BLACK)
    engine(positions[0])
    ours, peer = medians(lambda: list(map(engine, positions)), lambda: list(map(search.get_move, boards)))
    faster("8 plies on Norvig's weights, ten midgames", ours, "rust-reversi", peer)


def endgames():
    """Ours is timed to the margin and a whole line of perfect play, and on the clock for two threads."""
    rv.perft(rv.Position.start(), 1)  # so that the compiler is not timed
    totals = np.zeros(4)
    with zebra() as peer:
        for number, (position, values) in enumerate(problems("corpus/fforum-40-59.obf")[:10], 40):
            peer.new_game()
            before = peer.cpu_seconds
            assert peer.search(position, 12, 60, 60)[1] == max(values.values())
            times = [peer.cpu_seconds - before, *timed_solve(position, values, 1)]
            times.append(timed_solve(position, values, 2)[1])
            totals += times
            _solving_row(f"FFO {number}", *times)
    _solving_row("All ten", *totals)


def timed_solve(position, values, threads):
    cpu, clock = time.process_time(), time.perf_counter()
    solution = rv.solve(position, threads=threads)
    assert solution.value == values[solution.move] == max(values.values())
    return time.process_time() - cpu, time.perf_counter() - clock


def _solving_row(name, peer, ours, one_thread, two_threads):
    row(name, f"{peer:.2f} s", f"{ours:.2f} s", f"{ours / peer:.2f}", f"{one_thread / two_threads:.2f}")


def hard():
    ours = textbook = 0
    for seed in range(2):
        game, players = rv.Game(), [rv.level("hard", seed=seed), rv.level("medium", seed=seed)]
        players[0](game.position)
        while not game.is_over:
            position, player = game.position, players[(len(game.moves) + seed) % 2]
            if player is players[0]:
                ours += seconds(lambda: player(position))  # noqa: B023
                textbook += seconds(lambda: rv.alphabeta(position, 6))  # noqa: B023
            game = game.play(player(position))
    faster("Hard's replies over two games", ours, "textbook `alphabeta`", textbook)


PLAY_MANY_GAMES = """
import psutil, resource, reversi_edu as rv
for number in range(1000):
    game, players = rv.Game(), [rv.level("hard" if number % 50 else "expert"), rv.level("medium")]
    while not game.is_over:
        game = game.play(players[len(game.moves) % 2](game.position))
    if number in (99, 999):
        print(psutil.Process().memory_info().rss / 1e6)
on_the_clock = [rv.Engine(seconds=0.1) for _ in range(2)]
for game in rv.match(*on_the_clock, games=2, workers=1, progress=False).games:
    rv.review(game, progress=False)
rv.solve(game.positions[36], threads=2)
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6)
"""


def memory():
    rv.perft(rv.Position.start(), 1)
    sizes = subprocess.check_output([sys.executable, "-c", PLAY_MANY_GAMES]).split()
    row(*(f"{float(size):.0f} MB" for size in sizes))
