"""Each team's running statistics after each game, and its rest and venue before one."""

import numpy as np
import pandas as pd

from engine.domain.counts import COUNTS, FANTASY_WEIGHTS, USAGE, counts_of
from engine.features.decay import Timeline
from engine.store.history import History
from engine.store.tables import POSTPONED, REGULAR_SEASON

ALLOWED = (*COUNTS, "fantasy_points")
OFFSEASON_WEIGHT = 0.35
LONGEST_REST = 5
# A guard, a wing and a big, on the scale of a player's `size`.
SIZES = np.array([-0.9, 0.1, 1.2])


def team_schedule(games: pd.DataFrame) -> pd.DataFrame:
    """Two rows for each game, one for each team, with its margin and rest.

    `last_three_span` is the number of days since the team's third-last game.
    """
    games = games[games.status != POSTPONED]
    shared = games[["game_id", "season", "season_type", "day", "tip", "status"]]
    margin = games.home_score - games.away_score
    sides = pd.concat(
        [
            shared.assign(team_id=games.home_id, opponent_id=games.away_id, home=1.0, margin=margin),
            shared.assign(team_id=games.away_id, opponent_id=games.home_id, home=0.0, margin=-margin),
        ]
    ).sort_values(["day", "game_id", "team_id"], ignore_index=True)
    days = sides.groupby("team_id").day
    return sides.assign(
        rest=(sides.day - days.shift()).dt.days.fillna(LONGEST_REST).clip(upper=LONGEST_REST),
        last_three_span=(sides.day - days.shift(3)).dt.days.fillna(10).clip(upper=10),
        plays_tomorrow=((days.shift(-1) - sides.day).dt.days == 1).astype(float),
    )


def team_form(history: History) -> pd.DataFrame:
    """A row for each team in each game with a box score: EWMAs, most of them shrunk towards the league average.

    Totals are per 48 minutes, as a share above the league's.
    """
    box = history.box
    keys = ["game_id", "team_id"]
    totals = pd.DataFrame(counts_of(box), columns=COUNTS).assign(minutes=box.minutes, used=box.played)
    totals = totals.groupby([box.game_id, box.team_id]).sum()
    sides = team_schedule(history.games).merge(totals.reset_index(), on=keys)
    length = (sides.minutes / 240).clip(lower=1).to_numpy()
    made = sides[list(COUNTS)].to_numpy() / length[:, None]
    made = pd.DataFrame(np.column_stack([made, made @ FANTASY_WEIGHTS]), columns=ALLOWED)
    made["pace"] = made[list(COUNTS)] @ USAGE - made.oreb
    league = made.groupby(sides.day).mean().ewm(halflife=20).mean().loc[sides.day].set_axis(made.index)
    above = made / league.clip(lower=0.1) - 1
    allowed = above.set_axis(pd.MultiIndex.from_frame(sides[keys]))
    allowed = allowed.reindex(pd.MultiIndex.from_frame(sides[["game_id", "opponent_id"]])).fillna(0)

    timeline = Timeline(sides.team_id)
    same_season = timeline.continues(sides.season)

    def shrunk(values: np.ndarray, half_life: float) -> np.ndarray:
        keep = 0.5 ** (1 / half_life) * np.where(same_season, 1, OFFSEASON_WEIGHT)
        sums = timeline.sums(np.column_stack([values, np.ones(len(values))]), keep)
        return (sums[:, :-1] / (sums[:, -1:] + 3)).reshape(np.shape(values))

    margin = sides.margin.fillna(0).to_numpy()
    regular = (sides.season_type == REGULAR_SEASON).to_numpy()
    record = timeline.sums(np.column_stack([regular, regular & (margin > 0)]), same_season)
    form = pd.DataFrame(shrunk(allowed[list(ALLOWED)].to_numpy(), 20), columns=[f"allows_{name}" for name in ALLOWED])
    form = form.assign(
        allows_fantasy_points_lately=shrunk(allowed.fantasy_points.to_numpy(), 6),
        pace=shrunk(above.pace.to_numpy(), 15),
        fantasy_points_for=shrunk(above.fantasy_points.to_numpy(), 15),
        point_diff=shrunk(margin, 25),
        point_diff_lately=shrunk(margin, 6),
        blowout_tendency=shrunk(np.abs(margin) - 11, 20),
        players_used=timeline.means(sides.used.to_numpy(), 6),
        team_season_games=record[:, 0],
        win_pct=(record[:, 1] + 3) / (record[:, 0] + 6),
        league_fantasy_points=league.fantasy_points,
        team_games=timeline.sums(np.ones(len(sides)), 1.0),
        margin=margin,
        was_home=sides.home,
    ).astype(np.float32)
    return form.assign(owner=sides.team_id, day=sides.day, season=sides.season, game_id=sides.game_id)
