"""Player props: the chance that a stat goes over a betting line."""

from dataclasses import dataclass

import numpy as np

from engine.core.errors import InputError
from engine.domain.scoring import COLUMN, Scoring, count_doubles
from engine.domain.spelling import fold

FANTASY = "fantasy points"
_SUMS = {
    "points": ("pts",),
    "rebounds": ("reb",),
    "assists": ("ast",),
    "threes": ("fg3m",),
    "steals": ("stl",),
    "blocks": ("blk",),
    "turnovers": ("tov",),
    "minutes": ("minutes",),
    "points + rebounds + assists": ("pts", "reb", "ast"),
    "points + rebounds": ("pts", "reb"),
    "points + assists": ("pts", "ast"),
    "rebounds + assists": ("reb", "ast"),
    "steals + blocks": ("stl", "blk"),
}
_FEATS = {"double-double": 2, "triple-double": 3}
PROP_STATS = (*_SUMS, *_FEATS, FANTASY)
_SPELLINGS = (
    {fold(stat): stat for stat in PROP_STATS}
    | {parts[0]: stat for stat, parts in _SUMS.items() if len(parts) == 1}
    | {"3pm": "threes", "pra": "points + rebounds + assists", "stocks": "steals + blocks", "fantasy": FANTASY}
    | {"dd": "double-double", "td": "triple-double"}
)
HIGHEST_LINE = 300


@dataclass(frozen=True)
class Prop:
    stat: str
    # None for a double-double or triple-double.
    line: float | None
    chance: float


def prop_chance(draws: np.ndarray, scoring: Scoring, stat: str | None, line: float | None) -> Prop | None:
    """P(over `line`) if he plays, from `draws` [draw, stat]. A betting line with no stat is in fantasy points."""
    if stat is None and line is None:
        return None
    if (name := _SPELLINGS.get(fold((stat or FANTASY).replace("+", " ")))) is None:
        raise InputError(f"There is no stat called “{stat}”. Choose one of {', '.join(PROP_STATS)}.")
    if name == FANTASY and scoring.baseline is not None:
        raise InputError("Categories have no fantasy points. Choose a stat for the line, or a scoring in points.")
    if name in _FEATS:
        return Prop(name, None, float((count_doubles(draws) >= _FEATS[name]).mean()))
    if line is None or not 0 <= line <= HIGHEST_LINE:
        raise InputError(f"Give a line for {name} between 0 and {HIGHEST_LINE}, like 24.5.")
    values = scoring.points(draws) if name == FANTASY else draws[:, [COLUMN[part] for part in _SUMS[name]]].sum(axis=1)
    return Prop(name, line, float((values > line).mean()))
