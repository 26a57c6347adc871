"""Saves a running app's screen as a PNG. Needs resvg-py and the DejaVu fonts."""

from pathlib import Path

import resvg_py
from rich.color import Color
from rich.style import Style
from rich.terminal_theme import SVG_EXPORT_THEME
from textual.app import App

WIDE, HIGH, MARGIN = 10, 20, 12  # pixels
INK, PAPER = "#dadada", "#1c1c1c"

# Terminals draw these themselves, edge to edge; a font leaves gaps. Left, top, right and bottom.
ARMS = {
    "l": (0, 0.475, 0.55, 0.525),
    "r": (0.45, 0.475, 1, 0.525),
    "u": (0.45, 0, 0.55, 0.525),
    "d": (0.45, 0.475, 0.55, 1),
}
JOINTS = {
    "─": "lr",
    "│": "ud",
    "┌╭": "rd",
    "┐╮": "ld",
    "└╰": "ru",
    "┘╯": "lu",
    "├": "udr",
    "┤": "udl",
    "┬": "lrd",
    "┴": "lru",
    "┼": "lrud",
}
SHAPES = {
    **{glyph: [ARMS[arm] for arm in arms] for glyphs, arms in JOINTS.items() for glyph in glyphs},
    **{glyph: [(0, 1 - eighths / 8, 1, 1)] for eighths, glyph in enumerate("▁▂▃▄▅▆▇█", 1)},
    **{glyph: [(0, 0, eighths / 8, 1)] for eighths, glyph in enumerate("▏▎▍▌▋▊▉", 1)},
    "▗": [(0.5, 0.5, 1, 1)],
    "▖": [(0, 0.5, 0.5, 1)],
    "▝": [(0.5, 0, 1, 0.5)],
    "▘": [(0, 0, 0.5, 0.5)],
    "▀": [(0, 0, 1, 0.5)],
    "━": [(0, 0.425, 1, 0.575)],
    "╋": [(0, 0.425, 1, 0.575), (0.35, 0, 0.65, 1)],
}


def save_png(app: App, path: str | Path, zoom: int = 1) -> None:
    Path(path).write_bytes(bytes(resvg_py.svg_to_bytes(svg_string=svg_of(app), zoom=zoom)))


def svg_of(app: App) -> str:
    grounds, figures = [], []
    with app._context():
        update = app.screen._compositor.render_update(full=True, screen_stack=app._background_screens)
    for y, strips in enumerate(update.strips):
        cells = [(glyph, part.style or Style()) for strip in strips for part in strip for glyph in part.text]
        for x, (glyph, style) in enumerate(cells):
            ink, paper = _hex(style.color, INK), _hex(style.bgcolor, PAPER)
            ink, paper = (paper, ink) if style.reverse else (ink, paper)
            grounds.append(_box(x, y, (0, 0, 1, 1), paper))
            if style.underline:
                figures.append(_box(x, y, (0, 0.9, 1, 0.95), ink))
            if glyph in SHAPES:
                figures += [_box(x, y, shape, ink) for shape in SHAPES[glyph]]
            elif glyph != " ":
                figures.append(
                    f'<text x="{x * WIDE}" y="{y * HIGH + 15.5}" fill="{ink}"'
                    f' opacity="{0.6 if style.dim else 1}"'
                    f' font-weight="{"bold" if style.bold else "normal"}">&#{ord(glyph)};</text>'
                )
    width, height = app.size.width * WIDE + 2 * MARGIN, app.size.height * HIGH + 2 * MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">'
        f'<rect width="{width}" height="{height}" rx="8" fill="{PAPER}"/>'
        f'<g transform="translate({MARGIN} {MARGIN})" font-family="DejaVu Sans Mono" font-size="16.5">'
        f"{''.join(grounds + figures)}</g></svg>"
    )


def _hex(color: Color | None, default: str) -> str:
    return default if color is None or color.is_default else color.get_truecolor(SVG_EXPORT_THEME).hex


def _box(x: int, y: int, shape: tuple[float, float, float, float], color: str) -> str:
    left, top, right, bottom = shape
    return (
        f'<rect x="{(x + left) * WIDE}" y="{(y + top) * HIGH}" width="{(right - left) * WIDE}"'
        f' height="{(bottom - top) * HIGH}" fill="{color}" shape-rendering="crispEdges"/>'
    )
