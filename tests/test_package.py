"""The shape of the package, and the examples in its docstrings and docs."""

import ast
import doctest
import importlib
import re
import subprocess
import sys
from pathlib import Path

import pytest

import reversi_edu as rv

ROOT = Path(__file__).parents[1]
SOURCES = sorted((ROOT / "reversi_edu").rglob("*.py"))
LAYERS = [
    "checks",
    "chance",
    "files",
    "progress",
    "rules",
    "formats",
    "evaluation",
    "diagrams",
    "search",
    "engine",
    "players",
    "levels",
    "proposals",
    "listings",
    "coach",
    "arena",
    "exercises",
    "widgets",
    "classroom",
    "course",
    "cli",
    "__main__",
]


def module_name(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def imported(nodes):
    names = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    names += [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    return {name.split(".")[1] for name in names if name.startswith("reversi_edu.")}


@pytest.mark.parametrize(
    "path", [path for path in SOURCES if module_name(path) != "reversi_edu"], ids=module_name
)
def test_each_layer_imports_only_those_above_it(path):
    layer, tree = module_name(path).split(".")[1], ast.parse(path.read_text("utf-8"))
    if layer == "pictures":
        assert imported(list(ast.walk(tree))) <= {"pictures", "checks", "files"}
    else:
        assert imported(list(ast.walk(tree))) <= {*LAYERS[: LAYERS.index(layer) + 1], "pictures"}


def test_importing_loads_no_heavy_library():
    code = (
        "import sys, reversi_edu; print(*{'numba', 'matplotlib', 'ipywidgets', 'IPython'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == []


def test_the_reference_lists_exactly_the_public_names():
    reference = (ROOT / "docs" / "reference.md").read_text("utf-8")
    assert set(re.findall(r"`rv\.(\w+)", reference)) == set(rv.__all__)
    assert all(getattr(rv, name) is not None for name in rv.__all__)


@pytest.mark.parametrize(
    "path", [path for path in SOURCES if ">>>" in path.read_text("utf-8")], ids=module_name
)
def test_docstring_examples(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert doctest.testmod(importlib.import_module(module_name(path)), extraglobs={"rv": rv}).failed == 0


@pytest.mark.parametrize(
    "path", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda path: path.name
)
def test_examples_in_the_docs(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", path.read_text("utf-8"), re.DOTALL))
    test = doctest.DocTestParser().get_doctest(examples, {"rv": rv}, path.name, str(path), 0)
    assert doctest.DocTestRunner().run(test).failed == 0


@pytest.mark.parametrize(
    "path", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda path: path.name
)
def test_links_in_the_docs_lead_somewhere(path):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", path.read_text("utf-8")):
        target = path.parent / name if name else path
        assert target.exists(), name
        headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
