"""The cache of compiled code, whatever state it is in."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from mctsplay.ai import search
from mctsplay.ai.networks.sights.go import GoPlanes
from mctsplay.games import Othello
from mctsplay.games.native import cache

SCRIPT = """
from mctsplay.games.native import Random, compiled

@compiled
def draw(random):
    return random.below(LIMIT)

LIMIT = {limit}
print(draw.is_ready(Random), draw(Random(state=1)) == draw.python(Random(state=1)))
"""


def test_it_is_used_rebuilt_after_damage_and_done_without(tmp_path):
    script, cache = tmp_path / "script.py", tmp_path / "cache"
    script.write_text(SCRIPT.format(limit=1000))

    def run(folder):
        environment = os.environ | {"MCTSPLAY_CACHE": str(folder)}
        return subprocess.check_output([sys.executable, script], env=environment, text=True).split()

    with ThreadPoolExecutor(2) as pool:  # two first runs at once
        assert [right for _, right in pool.map(run, [cache, cache])] == ["True", "True"]
    for file in cache.rglob("*.nb?"):
        file.write_bytes(file.read_bytes()[:40])
    assert run(cache) == ["True", "True"]
    assert not list(cache.rglob("*.nbc"))
    assert run(script / "not a folder") == ["False", "True"]
    assert not list(tmp_path.glob("__pycache__/*.nbc"))


def test_its_key_covers_the_sources_of_structures_held_inside_others(monkeypatch):
    hashed = []
    monkeypatch.setattr(cache, "_sources_around", lambda file: hashed.append(file.name) or b"")
    cache.folder_for(cache.folder_for, [GoPlanes])
    assert "tactics.py" in hashed


def test_a_plain_processor_plays_the_same_playouts():
    script = (
        "from mctsplay.ai import search; from mctsplay.games import Othello;"
        "print([child[:3] for child in search(Othello(), engine='uct', sims=300, seed=1).children])"
    )
    plain = os.environ | {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    here = [child[:3] for child in search(Othello(), engine="uct", sims=300, seed=1).children]
    assert subprocess.check_output([sys.executable, "-c", script], env=plain, text=True).strip() == str(here)
