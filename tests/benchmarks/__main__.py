"""`python -m tests.benchmarks [NAME ...]` prints the table in docs/performance.md."""

import sys

from tests.benchmarks import ablation, basics, clicking, contests, levels, reading, reviewing, speed, strength
from tests.benchmarks.measuring import row

WORKS = [basics.objects, basics.importing, clicking.clicks]
WORKS += [speed.perft, speed.midgames, speed.endgames, speed.hard, speed.memory]
WORKS += [strength.choices, strength.prediction, strength.against_rhino, levels.levels, ablation.ablation]
WORKS += [contests.study, contests.workers, contests.classroom]
WORKS += [reading.reading, reviewing.reviews, reviewing.lessons]
BENCHMARKS = {work.__name__: work for work in WORKS}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - BENCHMARKS.keys():
        sys.exit(f"no benchmark is called {', '.join(unknown)}; there are {', '.join(BENCHMARKS)}")
    row("Work", "Ours", "Peer", "Ratio", "Target")
    row(*["---"] * 5)
    for name in sys.argv[1:] or BENCHMARKS:
        BENCHMARKS[name]()
