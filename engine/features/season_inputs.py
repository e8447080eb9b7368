"""The inputs that predict a player's games and stat line weeks and months ahead."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self

import numpy as np
import pandas as pd

from engine.domain.counts import COUNTS
from engine.domain.injuries import Cause, Kind, Region, Status
from engine.features.careers import career_inputs
from engine.features.decay import latest_before
from engine.features.form import CONTEXT_HALF_LIVES, Form
from engine.features.player_form import RATE_HALF_LIVES
from engine.features.teammates import TeamRosters, teammate_context

# The first game of each window of games ahead. A player has one stat line in each.
WINDOWS = np.array([0, 2, 6, 14, 30])
UNDRAFTED = 70
# After this many games, this season and the ones before count equally in `unseen`.
HALF_SEEN = 8
# Losing teams start to sit their best players about this many games from the end.
TANKING_GAMES = 12

DOUBT = {Status.OUT: 4, Status.DOUBTFUL: 3, Status.QUESTIONABLE: 2, Status.DAY_TO_DAY: 2, Status.PROBABLE: 1}
_FROM_FORM = [
    *("age", "size", "minutes_ewm_1", "minutes_ewm_3", "minutes_ewm_8", "minutes_with_dnp_ewm_6"),
    *("minutes_close_ewm_8", "started_ewm_2", "played_ewm_2", "played_ewm_10"),
    *("dressed_ewm_5", "dressed_ewm_40", "games_since_break", "team_tenure", "cut_short_last"),
    *("fantasy_points_ewm_8", "plus_minus_per_min_long", "shot_making_per_min_mid"),
    *(f"{name}_per_min_{window}" for name in ("fantasy_points", "usage") for window in RATE_HALF_LIVES),
]
_FOR_GAMES = [
    *("age", "draft_pick", "role_minutes", "role_points", "minutes_ewm_3", "minutes_with_dnp_ewm_6", "role_rank"),
    *("played_ewm_2", "played_ewm_10", "dressed_ewm_5", "dressed_ewm_40", "games_since_break", "cut_short_last"),
    *("share_this_season", "share_1_ago", "share_2_ago", "share_3_ago", "missed_at_last_seasons_end", "career_games"),
    *("games_out", "days_out", "new_team", "team_season_games", "win_pct", "point_diff"),
    *("team_tenure", "seasons_played", "minutes_1_ago", "size"),
    *("usage_per_min_long", "plus_minus_per_min_long"),
]
_COMPARED = ["teammates_minutes", "higher_role_minutes", "same_size_minutes", "teammates_star_points"]
_COMPARED += ["teammates_usage", "teammates_ast", "teammates_dreb", "teammates_minutes_squared"]
_MINUTES, _POINTS = ("minutes_",), ("points_", "fantasy_points_ewm")
RATE_INPUTS = [f"{count}_per_min_{window}" for window in RATE_HALF_LIVES for count in COUNTS]


@dataclass(frozen=True)
class SignedPlayers:
    """Rostered players as known before their teams' next games. The three frames match row for row."""

    # The next game's GAME_COLUMNS, `athlete_id`, his injury's FACTS, the `report`, and the team's `games_left`.
    slate: pd.DataFrame
    # From `Form.players_before`.
    form: pd.DataFrame
    # The inputs that do not depend on how far ahead a game is.
    inputs: pd.DataFrame

    @classmethod
    def of(cls, form: Form, slate: pd.DataFrame) -> Self:
        slate = slate.reset_index(drop=True)
        players, team = form.players_before(slate), latest_before(form.teams, slate.team_id, slate.day)
        inputs = pd.concat([career_inputs(form.careers, slate), players[_FROM_FORM]], axis=1)
        pick = slate.athlete_id.map(form.bios.set_index("athlete_id").draft_pick).astype(float).fillna(UNDRAFTED)
        under_way, seen = team.season == slate.season, players.season == slate.season
        team_games = team.team_season_games.where(under_way, 0)
        moved = players.team_id != slate.team_id
        days_out = (team.day - players.played_on).dt.days.clip(lower=0)
        # Games missed are counted on the old team's schedule, so after a move they are judged from the days.
        missed = (team.team_games - players.team_games + players.hurt_streak).where(~moved, days_out // 2.2)
        # A newcomer's role is what his draft pick usually gets, until his own games outweigh it.
        own = inputs.sample_games / (inputs.sample_games + 2)
        rookie_minutes = (31 - 5 * np.log(pick)).where(inputs.age.fillna(22) < 27, 10)
        minutes = own * inputs.minutes_18.fillna(0) + (1 - own) * rookie_minutes
        inputs = inputs.assign(
            draft_pick=np.log(pick),
            role_minutes=minutes,
            role_points=minutes * players.fantasy_points_per_min_long,
            role_rank=minutes.groupby([slate.game_id, slate.team_id]).rank(ascending=False),
            unseen=HALF_SEEN / (HALF_SEEN + inputs.games_this_season),
            share_this_season=(inputs.games_this_season / team_games.where(under_way)).clip(upper=1),
            games_out=np.log1p(missed.where(seen, team_games)),
            days_out=np.log1p(days_out.clip(upper=800)),
            new_team=moved,
            team_season_games=team_games,
            win_pct=team.win_pct.where(under_way, 0.5),
            point_diff=team.point_diff,
        )
        # An average that he lacks, such as a rookie's, is better guessed from his role than from the league's.
        for prefixes, role in ((_MINUTES, inputs.role_minutes), (_POINTS, inputs.role_points)):
            inputs = inputs.fillna({name: role.astype(np.float32) for name in inputs if name.startswith(prefixes)})
        inputs["minutes_below_pre_layoff"] = players.minutes_below_pre_layoff
        return cls(slate, players, inputs.astype(np.float32))


def games_ahead_inputs(signed: SignedPlayers, later: pd.DataFrame) -> pd.DataFrame:
    """[row of `later`, input]. `later` has a signed player's `row`, and for one of his team's games `games_ahead`
    (0 for the next), `days_ahead` of the next, `rest` and `plays_tomorrow`.
    """
    slate, own = signed.slate, signed.inputs
    # Last season's absence ended in the summer, unless he is still listed Out.
    recovered = (own.team_season_games == 0) & (slate.status != Status.OUT)
    known = own[_FOR_GAMES].assign(
        days_out=own.days_out.mask(recovered, 0),
        hurt_ewm_30=signed.form.hurt_ewm_30,
        report=slate.report,
        doubt=slate.status.map(DOUBT).astype(float).fillna(0),
        cause=_numbered(slate.cause, Cause),
        kind=_numbered(slate.kind, Kind),
        region=_numbered(slate.region, Region),
    )
    inputs = known.astype(np.float32).iloc[later.row].set_axis(later.index)
    games_after = slate.games_left.to_numpy(float)[later.row] - later.games_ahead - 1
    return inputs.assign(
        **later[["games_ahead", "days_ahead", "rest", "plays_tomorrow"]],
        games_after=games_after,
        tanking=np.exp(-games_after.clip(lower=0) / TANKING_GAMES) * (0.5 - inputs.win_pct) * inputs.role_points,
    ).astype(np.float32)


def with_return_date(inputs: pd.DataFrame, games_before: pd.Series) -> pd.DataFrame:
    """`games_ahead_inputs` for players who will miss `games_before` [row] games before their earliest return date.

    From that date, each is like one who has just been ruled out for a game or two, with no word on how long.
    """
    since = (inputs.games_ahead - games_before + 1).clip(lower=0)
    changed = {"games_ahead": since, "days_ahead": 2 * since, "games_out": np.log1p(1), "days_out": np.log1p(2)}
    changed |= {"kind": np.nan, "region": np.nan}
    return inputs.mask(games_before > 0, inputs.assign(**changed).astype(np.float32), axis=0)


def level_inputs(signed: SignedPlayers, games_ahead: np.ndarray, chance: np.ndarray) -> pd.DataFrame:
    """[signed player, input] for one window, whose middle is `games_ahead` [player].

    `chance` [player] is each one's chance to play in it, by which he counts as his teammates' competition.
    """
    slate, own = signed.slate, signed.inputs
    context = teammate_context(slate.assign(availability=chance), signed.form)[_COMPARED]
    changes = {
        f"{name}_vs_ewm_{half_life}": context[name] - signed.form[f"{name}_vs_ewm_{half_life}"]
        for name in _COMPARED
        for half_life in CONTEXT_HALF_LIVES
    }
    ages = {"years_under_25": (25 - own.age).clip(lower=0), "years_over_30": (own.age - 30).clip(lower=0)}
    distance = np.log1p(games_ahead)
    parts = [own, context, pd.DataFrame(changes | ages), _competition(signed, chance), signed.form[RATE_INPUTS]]
    inputs = pd.concat(parts, axis=1).assign(
        distance=distance,
        games_after=slate.games_left - games_ahead,
        is_out=slate.status == Status.OUT,
        rookie_pick=(np.log(UNDRAFTED) - own.draft_pick) * (own.seasons_played == 0),
        young_pick=(np.log(UNDRAFTED) - own.draft_pick) * ages["years_under_25"],
        minutes_trend=own.minutes_ewm_3 - own.role_minutes,
        points_trend=own.fantasy_points_ewm_8 - own.role_points,
    )
    return inputs.astype(np.float32)


def role_weights(inputs: pd.DataFrame) -> np.ndarray:
    """[row] training weights, which favour the players whom fantasy teams hold over the many deep reserves."""
    return (inputs.role_points.to_numpy() / 20).clip(0.3, 1.6)


def _competition(signed: SignedPlayers, chance: np.ndarray) -> pd.DataFrame:
    """His roster by each player's long-run role, which unlike recent minutes means something on opening day."""
    rosters, own = TeamRosters(signed.slate), signed.inputs
    minutes, points = own.role_minutes.to_numpy(), own.role_points.to_numpy()
    by_points, by_size = rosters.by_slot(points), rosters.by_slot(own["size"].to_numpy())
    better = (0.5 + 0.5 * np.tanh((by_points[:, None, :] - by_points[:, :, None]) / 6)) * rosters.pairs
    alike = np.exp(-((by_size[:, None, :] - by_size[:, :, None]) ** 2))
    expected = rosters.by_slot(chance * minutes)
    columns = {
        "roster_minutes": rosters.others(chance * minutes),
        "roster_usage": rosters.others(chance * minutes * own.usage_per_min_long.to_numpy()),
        "roster_star_points": rosters.others(chance * (points - 25).clip(min=0)),
        "better_minutes": rosters.rows(np.matvec(better, expected)),
        "better_same_size_minutes": rosters.rows(np.matvec(better * alike, expected)),
    }
    return pd.DataFrame(columns)


def _numbered(values: pd.Series, choices: type[StrEnum]) -> pd.Series:
    return values.map({choice.value: number for number, choice in enumerate(choices)}).astype(float)
