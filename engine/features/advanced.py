"""Advanced rates from box scores, by Dean Oliver's formulas as Basketball-Reference gives them."""

import numpy as np
import pandas as pd

from engine.domain.scoring import STATS


def advanced_rates(box: pd.DataFrame) -> pd.DataFrame:
    """A row for each row of `box`: eFG%, usage, the six `_rate` percentages, and offensive and defensive rating.

    A rate with a zero denominator is missing.
    """
    own = box[list(STATS)].astype(float)
    team = own.groupby([box.game_id, box.team_id]).transform("sum")
    other = own.groupby(box.game_id).transform("sum") - team
    # The share of the game that he was on the floor for.
    on = own.minutes / (team.minutes / 5)
    possessions = (_possessions(team, other) + _possessions(other, team)) / 2
    rates = {
        "efg": (own.fgm + 0.5 * own.fg3m) / own.fga,
        "usage": 100 * _plays(own) / (on * _plays(team)),
        "ast_rate": 100 * own.ast / (on * team.fgm - own.fgm),
        "dreb_rate": 100 * own.dreb / (on * (team.dreb + other.oreb)),
        "oreb_rate": 100 * own.oreb / (on * (team.oreb + other.dreb)),
        "blk_rate": 100 * own.blk / (on * (other.fga - other.fg3a)),
        "tov_rate": 100 * own.tov / _plays(own),
        "stl_rate": 100 * own.stl / (on * possessions),
        "offensive_rating": _offensive_rating(own, team, other, on),
        "defensive_rating": _defensive_rating(own, team, other, possessions, on),
    }
    table = pd.DataFrame(rates).replace([np.inf, -np.inf], np.nan)
    # Minutes are rounded, so a short stint can give a percentage outside 0-100.
    shares = [name for name in table if name.endswith("_rate") or name == "usage"]
    table[shares] = table[shares].clip(0, 100)
    return table.clip(0, 300)


def _plays(side: pd.DataFrame) -> pd.Series:
    return side.fga + 0.44 * side.fta + side.tov


def _possessions(side: pd.DataFrame, other: pd.DataFrame) -> pd.Series:
    return side.fga + 0.4 * side.fta - 1.07 * side.oreb / (side.oreb + other.dreb) * (side.fga - side.fgm) + side.tov


def _empty_trips(side: pd.DataFrame) -> pd.Series:
    """Possessions that ended in free throws with none made."""
    return ((1 - side.ftm / side.fta) ** 2 * 0.4 * side.fta).fillna(0)


def _scoring_possessions(side: pd.DataFrame) -> pd.Series:
    return side.fgm + 0.4 * side.fta - _empty_trips(side)


def _offensive_rating(own: pd.DataFrame, team: pd.DataFrame, other: pd.DataFrame, on: pd.Series) -> pd.Series:
    rest = team - own
    assisted = on * 1.14 * rest.ast / team.fgm + (1 - on) * (team.ast * on - own.ast) / (team.fgm * on - own.fgm)
    shared = (0.5 * (own.pts - own.ftm) / (2 * own.fga) * assisted).fillna(0)
    from_assists = 0.5 * (rest.pts - rest.ftm) / (2 * rest.fga) * own.ast

    team_scoring = _scoring_possessions(team)
    rebounded, converted = team.oreb / (team.oreb + other.dreb), team_scoring / (team.fga + 0.4 * team.fta + team.tov)
    rebound_worth = (1 - rebounded) * converted / ((1 - rebounded) * converted + rebounded * (1 - converted))
    kept = 1 - team.oreb / team_scoring * rebound_worth * converted
    from_rebounds = own.oreb * rebound_worth * converted

    scoring = (own.fgm * (1 - shared) + from_assists + 0.4 * own.fta - _empty_trips(own)) * kept + from_rebounds
    used = scoring + (own.fga - own.fgm) * (1 - 1.07 * rebounded) + _empty_trips(own) + own.tov
    assist_points = 2 * (rest.fgm + 0.5 * rest.fg3m) / rest.fgm * from_assists
    produced = ((own.pts - own.ftm) * (1 - shared) + assist_points + own.ftm) * kept
    return 100 * (produced + from_rebounds * team.pts / team_scoring) / used


def _defensive_rating(
    own: pd.DataFrame, team: pd.DataFrame, other: pd.DataFrame, possessions: pd.Series, on: pd.Series
) -> pd.Series:
    conceded, made = other.oreb / (other.oreb + team.dreb), other.fgm / other.fga
    miss_worth = made * (1 - conceded) / (made * (1 - conceded) + (1 - made) * conceded)
    forced_miss = miss_worth * (1 - 1.07 * conceded)
    stops = own.stl + own.blk * forced_miss + own.dreb * (1 - miss_worth)
    stops += ((other.fga - other.fgm - team.blk) * forced_miss + other.tov - team.stl) * own.minutes / team.minutes
    stops += own.pf / team.pf * _empty_trips(other)
    stopped = stops / (possessions * on / 5)
    team_rating = 100 * other.pts / possessions
    return team_rating + 0.2 * (100 * other.pts / _scoring_possessions(other) * (1 - stopped) - team_rating)
