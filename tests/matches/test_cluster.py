"""A real Dask scheduler and workers, each a process of its own, on loopback."""

import json
import socket
import subprocess
import sys

import pytest

from mctsplay.ai.matches import workers

pytest.importorskip("distributed", reason="the cluster extra is not installed")


@pytest.fixture
def cluster(tmp_path, wait_for):
    file, processes = tmp_path / "scheduler.json", []

    def start(role, *arguments):
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", "--scheduler-file", str(file)]
        command += ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0", *arguments]
        processes.append(subprocess.Popen(command, stderr=subprocess.DEVNULL, cwd=tmp_path))

    try:
        start("scheduler", "--port", "0")
        wait_for(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        for _ in range(2):
            start("worker", "--nthreads", "1", "--no-nanny", "--local-directory", str(tmp_path))
        yield json.loads(file.read_text())["address"], *processes
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_match_survives_a_killed_worker_and_reports_a_killed_scheduler(
    cluster, play, launch, wait_for, tmp_path
):
    from distributed import Client

    address, scheduler, victim, _ = cluster
    specs, more = ("go", "random", "random"), {"games": 40, "options": {"size": 5, "rules": "tromp-taylor"}}
    with Client(address, set_as_default=False) as client:
        client.wait_for_workers(2)
    killed_at = []

    def kill_one(standings):
        if standings.games >= 6 and not killed_at:
            killed_at.append(standings.games)
            victim.kill()

    with workers.cluster_workers(address) as (executor, *_):
        remote = play(*specs, **more, executor=executor, threads=4, on_progress=kill_one, out=tmp_path / "a")
    local = play(*specs, **more)
    assert killed_at == [6]
    assert len(list((tmp_path / "a").glob("*.sgf"))) == 40
    assert {n: result[:3] for n, result in remote.results.items()} == {
        n: result[:3] for n, result in local.results.items()
    }

    process = launch(
        "match",
        *specs,
        "--rules",
        "tromp-taylor",
        "--games",
        99_999,
        "--scheduler",
        address,
        "--out",
        tmp_path / "b",
    )
    wait_for(lambda: any((tmp_path / "b").glob("*.sgf")))
    scheduler.kill()
    errors = process.communicate()[1]
    assert process.returncode == 1
    assert "lost the Dask scheduler" in errors
    assert "Traceback" not in errors


def test_a_scheduler_that_is_not_there_is_named(monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # held, and never listened on
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        with pytest.raises(workers.WorkersLost, match=address), workers.cluster_workers(address):
            pass
