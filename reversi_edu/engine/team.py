"""Several threads that put one question to the solver. `kernels/sharing.py` says how they divide it."""

from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait

from reversi_edu.engine.run import Run
from reversi_edu.engine.workspace import INFINITY
from reversi_edu.rules.position import Position

SHARED_FIELDS = (
    "size",
    "stamp",
    "oldest",
    "table_bits",
    "evaluation",
    "reply_cost",
    "caution",
    "root_empties",
    "cut_margins",
)
REPORT_SECONDS = 0.01


class Team:
    """Each member has its own workspace, and the leader's table. The leader only counts their nodes."""

    def __init__(self, leader: Run, threads: int) -> None:
        self._leader = leader
        self._members = [Run(leader.kernels, leader.table) for _ in range(threads)]

    def prove(self, position: Position, bar: int) -> int:
        """The answer of the first member to finish. Nonsense if the leader was stopped."""
        leader, members, nodes_before = self._leader, self._members, self._leader.nodes
        fields = {name: getattr(leader.fields, name) for name in SHARED_FIELDS}
        for member in members:
            member.set(fields | {"is_shared": 1, "nodes": 0, "node_limit": INFINITY})
        with ThreadPoolExecutor(len(members), "reversi-engine") as pool:
            try:
                answers = [pool.submit(each.call, each.kernels.prove, position, bar) for each in members]
                while not leader.is_out_of_nodes:
                    finished = wait(answers, REPORT_SECONDS, FIRST_COMPLETED).done
                    leader.fields.nodes = nodes_before + sum(member.nodes for member in members)
                    if finished:
                        return finished.pop().result()
                return 0
            finally:
                for member in members:
                    member.stop()
