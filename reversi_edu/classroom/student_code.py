"""Running a submission's code, inside its own process, to get its `choose_move`."""

import ast
import linecache
import re
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from types import ModuleType

from reversi_edu.players import Player

# In a notebook, a statement that starts one of these is an experiment, not part of the player.
_EXPERIMENT = re.compile(
    r"\b(rv|reversi_edu)\.(match|tournament|study|play|inspector|step_through|trace|check"
    r"|measure|puzzles?|review|practise|mistakes|source)\("
)
_USES_ENGINE = re.compile(r"\b(Engine|BlendPlayer|level|solve|solve_moves|perft)\(")


def uses_engine(cells: Sequence[str]) -> bool:
    return any(map(_USES_ENGINE.search, cells))


def load_player(file_name: str, cells: Sequence[str]) -> Player:
    module = sys.modules["submission"] = ModuleType("submission")
    if file_name.endswith(".ipynb"):
        _run_notebook(file_name, cells, module)
    else:
        exec(compile(cells[0], _registered(file_name, cells[0]), "exec"), vars(module))
    player: Player | None = getattr(module, "choose_move", None)
    if not callable(player):
        raise NameError("it defines no function choose_move(position)")
    return player


def _run_notebook(file_name: str, cells: Sequence[str], module: ModuleType) -> None:
    """A notebook holds much besides the player, so an error is fatal only where it loses `choose_move`."""
    vars(module)["display"] = lambda *_things, **_options: None
    for number, cell in enumerate(cells, 1):
        name = _registered(f"{file_name}, code cell {number}", cell)
        statements = []
        with _forgiving(cell, number):
            statements = _parsed(cell, name).body
        for statement in statements:
            source = ast.unparse(statement)
            if isinstance(statement, ast.FunctionDef | ast.ClassDef) or not _EXPERIMENT.search(source):
                with _forgiving(source, number):
                    exec(compile(ast.Module([statement], []), name, "exec"), vars(module))


@contextmanager
def _forgiving(source: str, cell_number: int) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if re.search(r"^\s*(def choose_move\b|choose_move *=)", source, re.MULTILINE):
            raise
        print(f"While loading code cell {cell_number}: {traceback.format_exception_only(error)[-1]}", end="")


def _parsed(cell: str, name: str) -> ast.Module:
    try:
        return ast.parse(cell, name)
    except SyntaxError:  # perhaps from %magics and !commands, which mean nothing here
        untimed = re.sub(r"^([ \t]*)%time +", r"\1", cell, flags=re.MULTILINE)
        return ast.parse(re.sub(r"^([ \t]*)[%!].*", r"\1pass", untimed, flags=re.MULTILINE), name)


def _registered(name: str, source: str) -> str:
    """So that a traceback can quote code that is in no file here."""
    linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    return name
