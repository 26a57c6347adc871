"""Imports run one way, and the slow libraries load only when they are needed."""

import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

ROOT = Path(__file__).parent.parent


def test_the_import_contracts_in_pyproject_hold():
    script = "from importlinter.cli import lint_imports_command; lint_imports_command(['--no-cache'])"
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0 and ", 0 broken" in done.stdout, done.stdout + done.stderr


def test_no_module_imports_a_package_that_imports_it():
    """The contracts compare only siblings, and so miss a cycle through an `__init__.py`."""
    packages = (f"mctsplay.{name}" for name in ("ai", "cli", "games", "sgf", "tui"))
    graph = grimp.build_graph(*packages, exclude_type_checking_imports=True, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())  # which raises, and names any cycle
    assert order.index("mctsplay.games.native.bits") < order.index("mctsplay.games.native")


def test_help_loads_no_heavy_library():
    script = (
        "import sys; from mctsplay.cli.main import main; main(['--help'], standalone_mode=False);"
        "print(sorted({'numba', 'numpy', 'textual', 'rich', 'chardet', 'onnxruntime'} & set(sys.modules)))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout.endswith("[]\n")
