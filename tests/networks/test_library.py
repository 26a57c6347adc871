"""`mctsplay networks`: adding, downloading and choosing, and what the choice then reaches."""

import hashlib
import json
import shutil
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from click.testing import CliRunner

from mctsplay.ai.games import Published, profile_named
from mctsplay.ai.matches.folder import Folder
from mctsplay.ai.networks import download, library
from mctsplay.ai.networks.library import published
from mctsplay.ai.players.presets import settings_for
from mctsplay.ai.players.spec import Spec
from mctsplay.cli import matches
from mctsplay.cli.main import main
from mctsplay.games import Go, Othello, TicTacToe
from mctsplay.sgf import read
from mctsplay.tui.session import saved
from mctsplay.tui.session.preferences import choose_networks, chosen_networks
from mctsplay.tui.session.session import Session
from mctsplay.tui.session.specs import adviser_for, judge_for, with_chosen

NOUGHTS = profile_named("tictactoe").network_file


def run(command, code=0):
    done = CliRunner().invoke(main, command.split())
    assert done.exit_code == code, done.output
    return done.stderr if code else done.stdout


def listed():
    return {(row["game"], row["name"]): row for row in json.loads(run("networks --json"))["networks"]}


@pytest.fixture(autouse=True)
def offline(tmp_path, monkeypatch):
    """No test here knows a real address."""
    monkeypatch.setattr(library, "published", dict)
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def mine(tmp_path):
    shutil.copy(NOUGHTS, tmp_path / "Mine.onnx")
    run("networks add Mine.onnx")
    return "mine"


@pytest.fixture
def server(monkeypatch, katago_file):
    """Publishes `tiny`. Set its `body` or `status` to spoil the answer; with no body it falls silent."""
    content, ended = katago_file(), threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            served.requests += 1
            self.send_response(served.status)
            self.send_header("Content-Length", str(max(len(content), len(served.body or b""))))
            self.end_headers()
            ended.wait() if served.body is None else self.wfile.write(served.body)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as served:
        served.body, served.status, served.requests = content, 200, 0
        address = f"http://127.0.0.1:{served.server_port}/tiny-s1.bin.gz"
        network = Published("tiny", address, len(content), (hashlib.sha256(content).hexdigest(),))
        monkeypatch.setattr(library, "published", lambda: {"tiny": ("go", network)})
        threading.Thread(target=served.serve_forever, args=(0.01,)).start()
        yield served
        ended.set()
        served.shutdown()


def test_each_published_network_has_a_usable_name_and_a_pinned_file():
    assert published().keys() >= {"b6c96", "b10c128", "b18c384nbt", "b28c512nbt"}
    for name, (_, network) in published().items():
        assert library.NAME.fullmatch(name) and network.address.startswith("https://")
        assert f"-{name}-" in network.address and {len(each) for each in network.checksums} == {64}


def test_a_known_name_is_downloaded_once_and_only_by_add(server):
    assert listed()["go", "tiny"]["state"] == "not added"
    assert "networks add tiny" in run("networks use tiny", 1) and server.requests == 0
    run("networks add tiny")
    run("networks add tiny")
    assert server.requests == 1 and library.added()["tiny"].read_bytes() == server.body
    assert listed()["go", "tiny"]["state"] == "ready" and chosen_networks() == {}
    assert json.loads(run("analyze go --engine puct:net=tiny --sims 3 --json"))["lead"] is not None
    assert settings_for(Spec.parse("puct:net=tiny"), Go()).batch == 1  # as for the file itself

    library.added()["tiny"].write_bytes(b"spoilt")
    run("networks add tiny")
    assert library.added()["tiny"].read_bytes() == server.body


@pytest.mark.parametrize(
    ("status", "spoil", "words"),
    [
        (404, lambda body: b"", "HTTP 404 Not Found"),
        (200, lambda body: body[:1000], "ended after 1,000 of"),
        (200, lambda body: body[::-1], "its SHA-256 is"),
        (200, lambda body: body + b"!", "larger than"),
        (200, lambda body: None, "silent for"),
    ],
)
def test_a_bad_download_says_why_and_leaves_nothing(server, monkeypatch, status, spoil, words):
    server.status, server.body = status, spoil(server.body)
    monkeypatch.setattr(download, "TIMEOUT", 30 if server.body is not None else 0.05)
    assert words in run("networks add tiny", 1)
    assert list((library.folder() / "go").iterdir()) == []


def test_a_known_network_fetched_another_way_gets_its_name(server, tmp_path):
    (tmp_path / "fetched.bin.gz").write_bytes(server.body)
    run("networks add fetched.bin.gz")
    assert list(library.added()) == ["tiny"] and server.requests == 0
    assert "belongs to another" in run(f"networks add {NOUGHTS} --as tiny", 1)


def test_a_name_keeps_its_network_and_a_bad_file_gets_none(mine, tmp_path):
    (tmp_path / "mine").mkdir()
    shutil.copy(profile_named("othello").network_file, tmp_path / "mine/best.onnx")
    assert "--as NAME" in run("networks add mine", 1)
    assert "--as takes" in run("networks add mine --as ../up", 2)
    assert "--as NAME" in run("networks add mine --as shipped", 1)
    run("networks add mine --as discs")
    for name in ("bad.onnx", "bad.bin.gz"):
        (tmp_path / name).write_text("no network")
        assert name in run(f"networks add {name}", 1) and name in run(f"networks use {name}", 1)
    assert "neither" in run("networks add absent", 1)
    assert listed().keys() >= {("othello", "discs"), ("tictactoe", "mine")} and len(library.added()) == 2


def test_the_choice_joins_the_other_settings_and_can_be_taken_back(mine, home):
    (home / "settings.json").write_text('{"version": 1, "later": [1], "networks": {"chess": "x", "go": 3}}')
    run("networks use mine")
    assert [key for key, row in listed().items() if row["chosen"] and row["name"] != "shipped"] == [
        ("tictactoe", "mine")
    ]
    assert any(line.startswith("*") and line.endswith("mine") for line in run("networks").splitlines())
    run("networks use shipped --game othello")
    assert judge_for(TicTacToe()).options["net"] == "mine" and judge_for(Othello()) == Spec()
    run("networks use shipped")
    assert json.loads((home / "settings.json").read_text()) == {
        "version": 1, "later": [1], "networks": {"chess": "x"}
    }  # fmt: skip


@pytest.mark.parametrize("size", [9, 13, 19])
def test_it_gives_hints_reviews_and_top_levels_in_like_time(size):
    (folder := library.folder() / "go").mkdir(parents=True)
    with (folder / "big.bin.gz").open("wb") as file:
        file.truncate(100 * profile_named("go").foreign_networks.bytes_per_simulation)
    choose_networks({"go": "big"})
    game = Go(size)
    assert str(adviser_for(game, [None, Spec()])) == "puct:net=big,time=1"
    assert str(judge_for(game)) == "puct:net=big,sims=50"
    top = settings_for(with_chosen(Spec.parse("level:9"), "go"), game)
    assert (top.engine, top.net, top.sims) == ("puct", "big", 130)
    for other in map(Spec.parse, ("level:8", "guided", "puct", "uct:level=10", "random")):
        assert with_chosen(other, "go") == other


def test_a_saved_game_keeps_the_player_that_it_began_with(mine):
    def begun():
        session = Session.new(TicTacToe(), [None, Spec.parse("level:10")])
        session.play("b2")
        return session.file.path

    def opponent(path, engine=None):
        return str(saved.resume(path, read(path), engine=engine).seats[1])

    before = begun()
    run("networks use mine")
    after = begun()
    assert opponent(before) == "level:10"
    assert opponent(before, Spec.parse("level:9")) == "puct:level=9,net=mine"
    run("networks use shipped")
    assert opponent(after) == "puct:level=10,net=mine"


def test_a_match_names_it_and_an_earlier_match_goes_on_without_it(mine, tmp_path, monkeypatch):
    def claim(standings, *_, out, **__):
        Folder(out).claim(standings.match)

    monkeypatch.setattr(matches, "_play", claim)  # starting its workers would take seconds
    command = "match tictactoe level:9 random --out "
    run(command + "before")
    run("networks use mine")
    for folder, player in (("before", "level:9"), ("after", "puct:level=9,net=mine")):
        run(command + folder)
        assert json.loads((tmp_path / folder / "match.json").read_text())["players"][0] == player
    run("networks use shipped")
    assert "net=mine" in run(command + "after", 1)


@pytest.mark.parametrize("net", ["mine", "Mine.onnx"])
def test_a_chosen_file_that_has_gone_says_how_to_choose_again(mine, tmp_path, net):
    run(f"networks use {net}")
    (tmp_path / "game.sgf").write_text(Session.new(TicTacToe().after(["b2"]), [None, None]).record().text())
    (library.added().get(net) or tmp_path / net).unlink()
    assert [row["chosen"] for row in listed().values() if row["state"] == "missing"] == [True]
    for command in ("analyze tictactoe --level 9", "review game.sgf", "bench tictactoe --level 9"):
        assert "mctsplay networks use" in run(command, 1)
    run("analyze tictactoe --sims 5")
