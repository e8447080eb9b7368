"""Each player's regular seasons: the long view that a forecast of months needs and tonight's does not."""

import numpy as np
import pandas as pd

from engine.domain.counts import FANTASY_WEIGHTS, counts_of
from engine.features.decay import Timeline, latest_before
from engine.features.player_form import has_minutes
from engine.store.tables import REGULAR_SEASON

PAST_SEASONS = 3
# In games played.
HALF_LIVES = (6, 18, 55)
# The weight that a player's record keeps over an off-season.
OFFSEASON_WEIGHT = 0.5
# After this many games teams rest their stars and try out reserves, so a game says less about next season.
LATE_SEASON, LATE_WEIGHT = 68, 0.4
_AVERAGED = ("minutes", "points", "started")


def career_form(box: pd.DataFrame) -> pd.DataFrame:
    """A row for each regular-season appearance, keyed by `owner` and `day`, as of the end of that game.

    `points` are fantasy points. `league_games` is how many games the average team had played that season.
    """
    box = box[box.season_type == REGULAR_SEASON]
    sides = box.drop_duplicates(["game_id", "team_id"])
    league_games = sides.groupby(["season", "day"]).size().groupby("season").cumsum() / 30
    box = box[has_minutes(box)].reset_index(drop=True)
    progress = box.day.map(league_games.droplevel("season")).to_numpy(float)
    timeline = Timeline(box.athlete_id)
    same_season = timeline.continues(box.season)
    values = np.column_stack([box.minutes, counts_of(box) @ FANTASY_WEIGHTS, box.starter, np.ones(len(box))])

    season = timeline.sums(values, same_season)
    columns = {name: season[:, number] / season[:, -1] for number, name in enumerate(_AVERAGED)}
    columns |= {"games": season[:, -1], "league_games": progress, "career_games": timeline.sums(values[:, -1], 1.0)}
    weight = np.where(progress > LATE_SEASON, LATE_WEIGHT, 1)
    for half_life in HALF_LIVES:
        keep = 0.5 ** (weight / half_life) * np.where(same_season, 1, OFFSEASON_WEIGHT)
        sums = timeline.sums(values * weight[:, None], keep)
        columns |= {f"{name}_{half_life}": sums[:, number] / sums[:, -1] for number, name in enumerate(_AVERAGED)}
    columns["sample_games"] = sums[:, -1]
    return pd.DataFrame(columns, dtype=np.float32).assign(owner=box.athlete_id, day=box.day, season=box.season)


def season_ends(careers: pd.DataFrame) -> pd.DataFrame:
    """Each player's last row of each season: all that later days need of `career_form`."""
    return careers.drop_duplicates(["owner", "season"], keep="last").reset_index(drop=True)


def career_inputs(careers: pd.DataFrame, slate: pd.DataFrame) -> pd.DataFrame:
    """[slate row, input]: his running averages before that day, this season so far, and each of the seasons before.

    `share_1_ago` is the share of last season's games that he played: missing before his first, and 0 for a lost one.
    """
    last = latest_before(careers, slate.athlete_id, slate.day)
    this_season = last.season == slate.season
    columns = {f"{name}_{half_life}": last[f"{name}_{half_life}"] for name in _AVERAGED for half_life in HALF_LIVES}
    columns |= {f"{name}_this_season": last[name].where(this_season) for name in _AVERAGED}
    columns |= {
        "games_this_season": last.games.where(this_season, 0),
        "sample_games": last.sample_games.fillna(0),
        # Capped, because the stored seasons begin in the middle of most careers.
        "career_games": last.career_games.fillna(0).clip(upper=200),
    }
    ends = season_ends(careers)
    length = ends.groupby("season").league_games.max()
    first = slate.athlete_id.map(ends.groupby("owner").season.min())
    ends = ends.set_index(["owner", "season"])
    for ago in range(1, PAST_SEASONS + 1):
        season = slate.season - ago
        then = ends.reindex(pd.MultiIndex.from_arrays([slate.athlete_id, season])).set_axis(slate.index)
        columns |= {f"{name}_{ago}_ago": then[name] for name in ("minutes", "points")}
        columns[f"share_{ago}_ago"] = (then.games.fillna(0) / season.map(length)).where(season >= first)
        if ago == 1:
            columns["missed_at_last_seasons_end"] = season.map(length) - then.league_games
    columns["seasons_played"] = (slate.season - first).clip(0, PAST_SEASONS).fillna(0)
    return pd.DataFrame(columns, dtype=np.float32)
