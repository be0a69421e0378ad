"""A game as a notebook shows it: its map as it stands, in SVG, with no script."""

from itertools import accumulate

from markupsafe import Markup

from realpolitik.game import Game
from realpolitik.report.pages.document import text
from realpolitik.report.pages.replay import colours, drawing

_WIDTH, _MOST_HEIGHT = 720, 540
_MOST_LABELS = 20
_SEA, _UNDEVELOPED = "#d5e5ef", "#e4e1da"


def map_of(game: Game) -> str:
    drawn, provinces = drawing.draw(game), list(game.provinces.values())
    painted = colours.paint(game)
    rings = [ring for outline in drawn["rings"] for ring in outline]
    right, bottom = (max(max(accumulate(ring[axis::2])) for ring in rings) or 1 for axis in (0, 1))
    scale = min(_WIDTH / right, _MOST_HEIGHT / bottom)

    shapes = []
    for province, outline in zip(provinces, drawn["rings"], strict=True):
        owner = game.lands[province.owner].name if province.owner else "nobody"
        title = (
            province.name if province.sea else f"{province.name}: {owner}, {province.army:,} troops"
        )
        path = "".join(f"M{ring[0]} {ring[1]}l{' '.join(map(str, ring[2:]))}z" for ring in outline)
        fill = _SEA if province.sea else painted.get(province.owner, _UNDEVELOPED)
        shapes.append(f'<path d="{path}" fill="{fill}"><title>{text(title)}</title></path>')

    points = dict(zip(game.provinces, drawn["points"], strict=True))
    seated = sorted(
        (land for land in game.lands.values() if land.capital), key=lambda land: -land.score
    )
    labels = [
        f'<text x="{x * scale:.0f}" y="{y * scale:.0f}">{text(land.name)}</text>'
        for land in seated[:_MOST_LABELS]
        for x, y in [points[land.capital]]
    ]
    width, height = round(right * scale), round(bottom * scale) + 24
    caption = Markup("{}, seed {}, turn {}").format(text(game.scenario.name), game.seed, game.turn)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12" '
        f'text-anchor="middle" role="img"><rect width="100%" height="100%" fill="{_SEA}"/>'
        f'<g transform="scale({scale:.6g})" stroke="#fff" stroke-width="{0.6 / scale:.6g}" '
        f'fill-rule="evenodd">{"".join(shapes)}</g>{"".join(labels)}'
        f'<text x="{width // 2}" y="{height - 7}">{caption}</text></svg>'
    )
