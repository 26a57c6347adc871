"""Networks on disk, sound and otherwise."""

import onnx
import onnxruntime
import pytest
from click.testing import CliRunner

from mctsplay.ai.games import profile_named
from mctsplay.ai.networks import file
from mctsplay.ai.players.spec import Spec
from mctsplay.cli.main import main
from mctsplay.games import GAMES, TicTacToe
from mctsplay.sgf import read
from mctsplay.tui.session import saved
from mctsplay.tui.session.session import Session

SOUND = profile_named("tictactoe").network_file.read_bytes()


def analyze(path, game="tictactoe"):
    return CliRunner().invoke(main, ["analyze", game, "--engine", f"puct:net={path}", "--sims", "5"])


def edited(**metadata):
    model = onnx.load_from_string(SOUND)
    onnx.helper.set_model_props(model, {f"mctsplay.{key}": value for key, value in metadata.items()})
    return model.SerializeToString()


def test_one_ships_for_each_game_within_ten_megabytes_and_names_no_machine():
    contents = [profile_named(name).network_file.read_bytes() for name in GAMES]
    assert sum(map(len, contents)) < 10_000_000
    assert not any(b".py" in content and b"site-packages" in content for content in contents)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "damaged, or is not an ONNX file"),
        (b"version https://git-lfs.github.com/spec/v1\n", "damaged, or is not an ONNX file"),
        (SOUND[: len(SOUND) // 2], "damaged"),
        (SOUND[:-9000] + bytes([SOUND[-9000] ^ 1]) + SOUND[-8999:], "damaged"),
        (edited(), "not a network made by mctsplay train"),
        (edited(format="2", game="tictactoe"), "needs a newer mctsplay"),
        (edited(format="1", game="othello"), "is a network for Othello, not for Tic-tac-toe"),
    ],
    ids=range(7),
)
def test_a_bad_file_gets_a_message_with_its_name(tmp_path, content, words):
    (path := tmp_path / "mine.onnx").write_bytes(content)
    result = analyze(path)
    assert result.exit_code == 1 and words in result.stderr and "mine.onnx" in result.stderr


def test_a_missing_file_and_a_network_of_another_shape(tmp_path):
    assert "No such file" in analyze(tmp_path / "none.onnx").stderr
    (path := tmp_path / "mine.onnx").write_bytes(edited(format="1", game="othello"))
    assert "cannot be run on this board" in analyze(path, "othello").stderr


def test_a_folder_stands_for_its_best_and_an_edited_file_needs_no_checksum(tmp_path):
    (tmp_path / "best.onnx").write_bytes(edited(format="1", game="tictactoe"))
    assert analyze(tmp_path).exit_code == 0


def test_a_match_refuses_a_bad_network_before_any_game():
    result = CliRunner().invoke(
        main, ["match", "go", f"policy:net={profile_named('othello').network_file}", "random"]
    )
    assert result.exit_code == 1 and "a network for Othello" in result.stderr


def test_a_gpu_is_tried_first_and_done_without_if_it_fails(tmp_path, monkeypatch):
    asked, real = [], onnxruntime.InferenceSession
    offered = ["AzureExecutionProvider", "CPUExecutionProvider", "CUDAExecutionProvider"]

    def session(content, options, names, **_):
        asked.extend(names)
        return real(content) if names == ["CPUExecutionProvider"] else 1 / 0

    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: offered)
    monkeypatch.setattr(onnxruntime, "InferenceSession", session)
    (path := tmp_path / "mine.onnx").write_bytes(SOUND)
    assert file.open_session(TicTacToe(), path)
    assert asked == ["CUDAExecutionProvider", "CPUExecutionProvider"]


@pytest.mark.parametrize("name", ["v1.0", "one,two.onnx", "my nets"])
def test_a_saved_game_finds_its_network_again_from_another_folder(tmp_path, monkeypatch, name):
    (tmp_path / name).write_bytes(SOUND)
    monkeypatch.chdir(tmp_path)
    Session.new(TicTacToe(), (None, Spec.parse(f"puct:net={name},sims=5")), 1).play("b2")
    monkeypatch.chdir(tmp_path.parent)
    seat = saved.resume(saved.last_unfinished(), read(saved.last_unfinished()), 1, None).seats[1]
    assert seat.options == {"net": str(tmp_path / name), "sims": 5}


@pytest.mark.parametrize(
    ("name", "words"), [("~nobody-at-all/x", "No such file"), ("a\0b", "name of a file")]
)
def test_an_odd_name_gets_a_message(name, words):
    assert words in analyze(name).stderr
