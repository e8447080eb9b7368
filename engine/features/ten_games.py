"""The published regression's inputs: weighted means of a player's last ten games, and the game's context."""

import numpy as np
import pandas as pd

from engine.domain.counts import stat_lines_of
from engine.domain.scoring import DRAFTKINGS, count_doubles
from engine.features.advanced import advanced_rates
from engine.features.decay import latest_before
from engine.features.teammates import TeamRosters
from engine.store.history import History

GAMES = 10
# The power of n that weights the nth game, the tenth being the latest.
WEIGHTINGS = {"sqrt": 0.5, "linear": 1.0, "square": 2.0}
_COUNTED = ["pts", "fg3m", "ast", "reb", "stl", "blk", "tov", "minutes", "ftm", "fta", "fga", "fg3a", "dreb", "oreb"]
WEIGHTED = [
    *_COUNTED,
    *("double_double", "triple_double", "fg_share", "fg3_share", "ft_share", "efg", "usage", "offensive_rating"),
    *("defensive_rating", "ast_rate", "dreb_rate", "oreb_rate", "blk_rate", "tov_rate", "stl_rate", "value"),
]
_POSITIONS = {"PG": "PG", "G": "SG", "SG": "SG", "C": "C"}


def game_weights(weighting: str) -> np.ndarray:
    """[game], oldest first, summing to one."""
    weights = np.arange(1, GAMES + 1) ** WEIGHTINGS[weighting]
    return weights / weights.sum()


def ten_game_form(history: History, weighting: str = "square") -> pd.DataFrame:
    """A row for each row of `history.box`: the WEIGHTED means and season averages after it. A DNP counts as zeros."""
    box = history.box
    stats = stat_lines_of(box)
    points, doubles = pd.Series(DRAFTKINGS.points(stats), box.index), count_doubles(stats)
    salary = box[["game_id", "athlete_id"]].merge(history.salaries, how="left").salary.set_axis(box.index)
    games = pd.concat([box[_COUNTED], advanced_rates(box)], axis=1).assign(
        double_double=doubles >= 2,
        triple_double=doubles >= 3,
        fg_share=box.fgm / box.fga,
        fg3_share=box.fg3m / box.fg3a,
        ft_share=box.ftm / box.fta,
    )
    games = (
        games.astype(np.float32)
        .replace(np.inf, np.nan)
        .fillna(0)
        .assign(value=1000 * points / salary.where(salary > 0))
    )

    values = games[WEIGHTED].to_numpy(np.float32)
    known, values = ~np.isnan(values), np.nan_to_num(values)
    rows = pd.Series(np.arange(len(box))).groupby(box.athlete_id.to_numpy())
    total, weight = np.zeros_like(values), np.zeros_like(values)
    window = np.full((GAMES, len(box)), np.nan, dtype=np.float32)
    for back, share in enumerate(game_weights(weighting)[::-1].astype(np.float32)):
        earlier = rows.shift(back, fill_value=-1).to_numpy()
        shares = np.where(earlier >= 0, share, np.float32(0))[:, None]
        total += shares * values[earlier]
        weight += shares * known[earlier]
        window[back] = np.where(earlier >= 0, points.to_numpy()[earlier], np.nan)

    in_season = [box.season, box.athlete_id]
    season_rows = points.groupby(in_season).cumcount() + 1
    season_points = points.groupby(in_season).cumsum()
    return pd.DataFrame(total / np.where(weight > 0, weight, np.nan), box.index, WEIGHTED).assign(
        fpts_std=np.nanstd(window, axis=0),
        season_rows=season_rows,
        season_average=season_points / season_rows,
        average_when_playing=season_points / box.played.groupby(in_season).cumsum().clip(lower=1),
        started=box.starter.astype(np.float32),
        owner=box.athlete_id,
        day=box.day,
        season=box.season,
    )


def ten_game_inputs(
    form: pd.DataFrame, slate: pd.DataFrame, bios: pd.DataFrame, salaries: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """[slate row, input], and the rows of `form` used. Until starters are known, the last game's stand in."""
    before = latest_before(form, slate.athlete_id, slate.day)
    priced = slate[["game_id", "athlete_id"]].merge(salaries, how="left").set_axis(slate.index)
    listed = priced.positions.str.extract(r"^(\w+)", expand=False)
    position = listed.fillna(slate.athlete_id.map(bios.set_index("athlete_id").position)).map(_POSITIONS).fillna("F")
    inputs = before[[*WEIGHTED, "fpts_std"]].assign(
        salary=priced.salary,
        starter=slate.starter if "starter" in slate else before.started,
        home=slate.home,
        rest=(slate.day - before.day).dt.days.clip(upper=30),
        dressed=TeamRosters(slate).total(slate.availability.to_numpy()),
        dressed_at_position=slate.availability.groupby([slate.game_id, slate.team_id, position]).transform("sum"),
        **{f"position_{name}": position == name for name in ("PG", "SG", "F", "C")},
    )
    return inputs.astype(np.float32), before
