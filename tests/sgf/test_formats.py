import gzip
import random

import pytest

from mctsplay.games import BadOption, Othello
from mctsplay.sgf import BadRecord, Collection, Record, final_game, formats, movelists, read

PGN = """[Event "Club"]
[Black "Ann"]
[White "Bob \\"B\\""]
[Result "0-1"]
[Termination "normal"]

1. F5 d6 {solid [really]} 2. c3 (2. c5 f4) 2... d3
3. c4 0-1

[Event "Second"]
1. e6 *
"""


def moves(collection, number=1):
    return "".join(turn.move for turn in final_game(collection.record(number)).history)


@pytest.mark.parametrize(
    ("encoding", "declared", "name"),
    [
        ("utf-8", "", "黑方"), ("utf-8-sig", "", "Weiß"), ("utf-16", "", "黑方"),
        ("utf-8", "ISO-8859-1", "黑方"),
        ("shift_jis", "Shift_JIS", "申眞ソ"), ("gb2312", "GB2312", "古力"),
        ("euc-kr", "EUC-KR", "이세돌"),
        ("latin-1", "ISO8859_1", "Weiß"), ("utf-8", "hex", "Weiß"),
        ("utf-32", "", "黑方"), ("shift_jis", "x-sjis", "申眞ソ"), ("gb2312", "GB-2312", "古力"),
    ],
)  # fmt: skip
def test_encodings(encoding, declared, name):
    collection = Collection(f"(;PB[{name}]CA[{declared}];B[aa])".encode(encoding))
    assert (collection.record().black, collection.guessed_encoding) == (name, None)
    assert Collection(collection.text().encode()).record().black == name


def test_an_encoding_is_guessed_or_given():
    data = "(;PB[申眞ソ]C[これは本因坊戦の第一局です。黒の中押し勝ちとなりました。];B[aa])".encode(
        "shift_jis"
    )
    assert Collection(data).record().black == Collection(data, encoding="sjis").record().black == "申眞ソ"
    assert Collection(data).guessed_encoding
    assert Collection(data.replace(b";PB", b";CA[UTF-8]PB")).guessed_encoding
    assert Collection(b"(;C[" + b"plain " * 50_000 + b"])" + data).record(2).black == "申眞ソ"
    with pytest.raises(BadOption, match="--encoding"):
        Collection(data, encoding="klingon")


@pytest.mark.parametrize(
    "text",
    [
        "f5d6c3d3c4", "F5D6C3D3C4\r\n", "f5 d6 c3 d3 c4", "f5, d6, c3, d3, c4", '"f5d6c3d3c4";6;3',
        "f5d6c3d3c4 6 3", "f5d6c3d3c4 6-3", "1. f5 d6\n2. c3 d3\n3. c4\n", "f5\nd6\nc3\nd3\nc4\n",
        "My games\n\nf5d6c3d3c4\n\n", "1. f5d6c3d3c4", "Ann-Bob: f5d6c3d3c4", "f5d6c3d3c4 6 3 Ann resigned",
    ],
)  # fmt: skip
def test_transcripts_as_people_type_them(text):
    collection = Collection(text)
    assert (len(collection), moves(collection)) == (1, "f5d6c3d3c4")


def test_one_transcript_a_line():
    collection = Collection("f5d6\ne6f4\nf5\n")
    assert [moves(collection, number) for number in (1, 2, 3)] == ["f5d6", "e6f4", "f5"]


def test_passes_may_be_written_or_left_out():
    games = []
    for seed in range(12):
        game, rng = Othello(), random.Random(seed)
        while not game.is_over():
            game.play(rng.choice(game.legal_moves()))
        games.append(game)
    with_passes = [game for game in games if any(turn.move == "pass" for turn in game.history)]
    assert with_passes
    for game in with_passes:
        for text in (
            movelists.transcribe(Record.from_game(game))[0],
            " ".join(turn.move.replace("pass", "--") for turn in game.history),
        ):
            again = final_game(Collection(Collection(text).text()).record())
            assert (again.board(), again.outcome()) == (game.board(), game.outcome())


def test_pgn():
    collection = Collection(PGN)
    record = collection.record()
    assert (len(collection), moves(collection), moves(collection, 2)) == (2, "f5d6c3d3c4", "e6")
    assert (record.black, record.white, record.result) == ("Ann", 'Bob "B"', "W+")
    assert collection.details(2).get("EV") == "Second"
    for kept in ("Termination:normal", r"C[solid [really\]]", "(;B[ce];W[fd])"):
        assert kept in record.text()


def test_a_wrong_move_in_a_transcript_names_its_line():
    with pytest.raises(BadRecord, match="move 2"):
        Collection("f5 İ2").record()
    with pytest.raises(BadRecord, match="100,000 characters"):
        Collection("f5" * 60_000).record()
    with pytest.raises(BadRecord, match="game 2, line 2: move 3: a1 is illegal"):
        Collection("f5d6c3\nf5d6a1c3\n").record(2)


def test_a_move_list_of_another_game():
    assert final_game(Collection("D4 K10 pass", game="go").record()).size == 13
    with pytest.raises(BadRecord, match="--game"):
        Collection("D4 K10 pass").record()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.sgf", b"\\HS\r\n\\[GAMEBLACKNAME=x\\]", "GIB"),
        ("a.ngf", b"Rated game\n19\n", "NGF"),
        ("a.sgf", b"[Header]\nVer=UGF3", "UGF"),
        ("a.sgf", b'<?xml version="1.0"?>\n<database>', "RIF"),
        ("a.wtb", b"\x14\x18\x01\x01\xff\0\0\0\nf5d6", "WTHOR"),
        ("a.sgf", b"PK\x03\x04(;B[aa])", "zip"),
        ("a.sgf", gzip.compress(b"(;)", mtime=0), "gzip"),
        ("a.txt", b"Piskvorky 15x15, 11:11, 0\n8,8,0", "PSQ"),
        ("a.sgf", b"(;GM[Othello]PC[x]BO[8 ---]B[d3//1];)", "GGF"),
        ("a.pgn", b'[Event "x"]\n1. e4 e5 2. Nf3 Nc6', "chess"),
        ("a.sgf", b" \n", "empty"),
        ("a.sgf", b"Dear Ann (hello)", "no SGF"),
    ],
)
def test_other_formats_are_refused_by_name(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(BadRecord, match=message):
        read(tmp_path / name).record()


def test_a_file_past_the_limit_is_refused(tmp_path):
    with open(tmp_path / "a.sgf", "wb") as file:
        file.truncate(formats.MAX_FILE_BYTES + 1)
    with pytest.raises(BadRecord, match="limit of 100 MB"):
        read(tmp_path / "a.sgf")


WIPEOUT = "e6f4e3f6g5d6e7f5c5"  # 13 discs to none


@pytest.mark.parametrize(
    ("text", "result"),
    [
        *(
            (f'[Result "{score}"]\n1. f5 d6 {score}', result)
            for score, result in (
                ("40-24", "B+16"), ("20-44", "W+24"), ("32-32", "0"), ("1/2-1/2", "0"), ("1-0", "B+"),
                ("*", None), ("0-0", None), ("3-3", None), ("70-24", None),
            )
        ),
        ('[Result "W+R"] f5', "W+R"), ('[Event "x"] f5 (e6 1-0) 24:40', "W+16"),
        (f'[Result "1-0"] {WIPEOUT}', "B+64"), (f"{WIPEOUT} 13 0", "B+64"), (f"{WIPEOUT} 64-0", "B+64"),
        ("f5d6c3d3c4 6 3", None), ("f5d6 -4", "W+4"), ("f5d6", None),
    ],
)  # fmt: skip
def test_scores_become_sgf_results(text, result):
    assert Collection(Collection(text).text()).record().result == result
