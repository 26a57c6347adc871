import pytest
from rich.cells import cell_len

from mctsplay.games import BLACK, GAMES, Go, Gomoku, Othello, TicTacToe
from mctsplay.tui.board import Mark, Overlay
from mctsplay.tui.board.geometry import Geometry
from mctsplay.tui.board.painter import Painter
from mctsplay.tui.look import Look, compact

LOOKS = [
    Look(),
    Look(colors=16),
    Look(colors=0),
    Look(ascii=True),
    Look(stones="plain"),
    Look(stones="large"),
]
ROOMS = [(10, 5), (43, 21), (70, 33), (200, 80)]


def painted(game, overlay=None, look=LOOKS[2], room=(0, 0), cursor=None):
    painter = Painter(game, look, Geometry.fit(game, look, *room))
    painter.paint(game, overlay or Overlay())
    rows = (painter.with_cursor(cursor) if cursor else painter.canvas).rows
    return ["".join(cell.character for cell in row).rstrip() for row in rows]


def test_without_colour_every_mark_is_a_shape():
    assert painted(Go(3).after(["A1", "B3"]), Overlay(ranks=["C1", "pass", "A3"]), cursor=(1, 1)) == [
        "    A B C",
        " 3  3(○)·",
        " 2  ·[·]·",
        " 1  ● · 1",
    ]


def test_a_line_is_played_out_with_its_captures():
    assert painted(Go(3).after(["A1"]), Overlay(line=["A2", "C3", "B1", "B1"]))[1:] == [
        " 3  · · 2",
        " 2  1 · ·",
        " 1  · 3 ·",
    ]


def test_legal_forbidden_and_winning_points_are_marked():
    assert "".join(painted(Othello())).count("*") == 4
    double_three = Gomoku(9, "renju").after(["d5", "a1", "e5", "a3", "f4", "a9", "f3", "i1"])
    assert painted(double_three)[5] == " 5  · · · ● ● × · · ·"
    assert painted(TicTacToe().after(["a1", "a2", "b1", "b2", "c1"]))[3] == " 1 *X*X(X)"


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize(
    "game", [*(game() for game in GAMES.values()), Go((25, 1)), Go((1, 25))], ids=lambda game: game.name
)
def test_every_point_can_be_marked_and_clicked_at_every_scale(game, look):
    game = game.after(game.legal_moves()[:1])
    points = [(column, row) for column in range(game.width) for row in range(game.height)]
    marks = {point: Mark("1234"[: index % 5], index % 3 / 2 or None) for index, point in enumerate(points)}
    overlay = Overlay(marks=marks, territory={points[0]: BLACK}, dead=points[:9])
    for room in ROOMS:
        geometry = Geometry.fit(game, look, *room)
        for corner in (points[0], points[-1]):
            assert max(map(cell_len, painted(game, overlay, look, room, corner))) <= geometry.width
        for point in points:
            x = geometry.cell(point)[0]
            assert {geometry.point(x, y) for y in geometry.lines_of(point)} == {point}


def test_a_game_with_no_look_of_its_own_gets_a_board():
    class Unknown(Gomoku):
        name = "unknown"

    assert "(●)" in painted(Unknown(5).after(["c3"]), room=(60, 30))[6].replace(" ", "")


@pytest.mark.parametrize("game", [game() for game in GAMES.values()], ids=lambda game: game.name)
@pytest.mark.parametrize("room", ROOMS)
def test_by_default_the_text_alone_shows_each_piece_and_the_last_move(game, room):
    for _ in range(2):
        game = game.after(game.legal_moves()[:1])
    geometry, rows = Geometry.fit(game, Look(), *room), painted(game, look=Look(), room=room)
    for turn in game.history:
        x, y = geometry.cell(game.point_of(turn.move))
        assert rows[y][x] in "●○XO"
    assert rows[y].index("(") < x < rows[y].index(")")


def test_the_cursor_leaves_the_last_move_marked_where_there_is_room():
    assert "[(●)]" in "".join(painted(Go(9).after(["E5"]), look=Look(), room=(43, 21), cursor=(4, 4)))


def test_territory_and_legal_moves_do_not_look_like_stones():
    counted = "".join(painted(Go(3), Overlay(territory={(0, 0): BLACK}), Look()))
    assert "▫" in counted and "".join(painted(Othello(), look=Look())).count("*") == 4


def test_counts_fit_five_cells():
    counts = (0, 412, 9999, 10_000, 99_960, 104_000, 999_600, 2e9)
    assert [compact(count) for count in counts] == [
        "0",
        "412",
        "9,999",
        "10.0k",
        "100k",
        "104k",
        "1.0M",
        "2.0G",
    ]
