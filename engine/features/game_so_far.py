"""Players at moments of their games, and the inputs that the rest of a game is forecast from."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from engine.domain.counts import FANTASY_WEIGHTS, USAGE, counts_in, stat_lines
from engine.domain.game_state import OVERTIME_SECONDS, REGULATION_SECONDS, GameState, period_end
from engine.domain.scoring import COLUMN
from engine.features.rotations import minutes_by

FOUL_LIMIT = 6
REGULATION_MINUTES = REGULATION_SECONDS / 60
# The standard deviation of a whole game's margin, and how much likelier a tie is than its neighbours.
MARGIN_STD, TIE_EXCESS = 13.0, 2.2


@dataclass(frozen=True)
class GameSoFar:
    """A row for each dressed player at each moment. `lines` is [row, stat]; the other arrays are [row]."""

    game_id: np.ndarray
    athlete_id: np.ndarray
    # Rows of one team at one moment share a number: twice the moment's, plus one at home.
    side: np.ndarray
    # Minutes of the game that have been played, and that are left without more overtime.
    elapsed: np.ndarray
    left: np.ndarray
    # His team's lead, and the final one that the spread implied, which is missing without a spread.
    lead: np.ndarray
    market_lead: np.ndarray
    starter: np.ndarray
    on_floor: np.ndarray
    # Minutes of the game since he was last on the floor.
    sat_for: np.ndarray
    lines: np.ndarray

    @classmethod
    def of(cls, states: list[GameState]) -> Self:
        players = [player for state in states for player in state.players]
        moment = np.repeat(np.arange(len(states)), [len(state.players) for state in states])
        games = [(one.game_id, one.home_id, one.seconds_played, period_end(one.period), one.margin) for one in states]
        game_id, home_id, seconds, end, margin = np.array(games, float)[moment].T
        home = np.array([player.team_id for player in players]) == home_id
        sign, on_floor = np.where(home, 1, -1), np.array([player.on_floor for player in players], bool)
        return cls(
            game_id=game_id.astype(int),
            athlete_id=np.array([player.athlete_id for player in players], int),
            side=2 * moment + home,
            elapsed=seconds / 60,
            left=(end.clip(min=REGULATION_SECONDS) - seconds) / 60,
            lead=sign * margin,
            market_lead=-sign * np.array([state.home_spread for state in states], float)[moment],
            starter=np.array([player.starter for player in players], bool),
            on_floor=on_floor,
            sat_for=~on_floor * (seconds - np.array([player.left_at or 0 for player in players])) / 60,
            lines=np.array([player.line for player in players], np.float32).reshape(-1, len(COLUMN)),
        )

    @property
    def minutes(self) -> np.ndarray:
        return self.lines[:, COLUMN["minutes"]]

    @cached_property
    def counts(self) -> np.ndarray:
        """[row, count]"""
        return counts_in(self.lines).clip(min=0)

    @property
    def fouled_out(self) -> np.ndarray:
        return self.lines[:, COLUMN["pf"]] >= FOUL_LIMIT

    @cached_property
    def time_to_come(self) -> np.ndarray:
        """[row]: the minutes of game to expect, with the chance of overtime from a random walk of the margin."""
        std = np.hypot(MARGIN_STD * np.sqrt(self.left / REGULATION_MINUTES), 0.4)
        tie = TIE_EXCESS * np.exp(-0.5 * (self.lead / std) ** 2) / (std * np.sqrt(2 * np.pi))
        return self.left + tie.clip(1e-3, 1) * OVERTIME_SECONDS / 60

    def team_total(self, values: np.ndarray, *, opponent: bool = False) -> np.ndarray:
        """[row]: the sum of `values` [row] over his team at that moment, or over its opponent."""
        return np.bincount(self.side, values, self.side.max(initial=0) + 2)[self.side ^ opponent]


@dataclass(frozen=True)
class Pregame:
    """What was expected of each row at tip-off: the chance that he plays, and his minutes and counts if he does."""

    plays: np.ndarray
    minutes: np.ndarray
    # [row, count]
    counts: np.ndarray
    # [row, mark]: from `usual_minutes`.
    rotation: np.ndarray

    def __getitem__(self, rows: np.ndarray | slice) -> "Pregame":
        return Pregame(**{name: part[rows] for name, part in vars(self).items()})


def rest_inputs(so_far: GameSoFar, before: Pregame) -> pd.DataFrame:
    """[row, input]"""
    plays, minutes, counts = before.plays, before.minutes, before.counts
    usual_so_far, usual_in_all = minutes_by(before.rotation, so_far.elapsed), before.rotation[:, -1]
    usual_share = (usual_in_all - usual_so_far) / so_far.left.clip(min=1)
    elapsed, share_left = so_far.elapsed.clip(min=0.5), so_far.left / REGULATION_MINUTES
    # What his minutes so far would have brought at his pre-game rates.
    surprise = so_far.counts - counts * (so_far.minutes / minutes)[:, None]
    points_surprise, usage_surprise = surprise @ FANTASY_WEIGHTS, surprise @ USAGE
    points = plays * stat_lines(minutes, counts)[:, COLUMN["pts"]]
    our_lead = so_far.team_total(points) - so_far.team_total(points, opponent=True)
    final_lead = so_far.lead + share_left * np.where(np.isnan(so_far.market_lead), our_lead, so_far.market_lead)
    expected = np.where(so_far.minutes > 0, 1, plays) * minutes
    # A player who has sat this long and has not come back is likely to be out of tonight's rotation.
    gone = ~so_far.on_floor & (so_far.sat_for > 15)
    fouls = so_far.lines[:, COLUMN["pf"]]
    inputs = {
        "left": so_far.left,
        "period_left": so_far.left % 12,
        "final_lead": final_lead,
        "blowout": np.abs(final_lead) / np.sqrt(so_far.left + 1),
        "starter": so_far.starter,
        "on_floor": so_far.on_floor,
        "sat_for": so_far.sat_for,
        "plays": plays,
        "expected_minutes": minutes,
        "expected_rate": counts @ FANTASY_WEIGHTS / minutes,
        "minutes": so_far.minutes,
        "minutes_share": so_far.minutes / elapsed,
        "minutes_surprise": so_far.minutes - minutes * elapsed / REGULATION_MINUTES,
        "minutes_owed": (minutes - so_far.minutes) / so_far.time_to_come,
        "usual_share_of_rest": usual_share,
        "expected_share_of_rest": usual_share * (minutes + 3) / (usual_in_all + 3),
        "minutes_vs_usual": so_far.minutes - usual_so_far,
        "expected_vs_usual": minutes - usual_in_all,
        "usual_closing_minutes": usual_in_all - before.rotation[:, -2],
        "fantasy_points": so_far.counts @ FANTASY_WEIGHTS,
        "fouls": fouls,
        "foul_trouble": fouls - elapsed / 12,
        "points_surprise": points_surprise,
        "usage_surprise": usage_surprise,
        "team_points_surprise": so_far.team_total(points_surprise) / np.sqrt(elapsed),
        "pace_surprise": (so_far.team_total(usage_surprise) + so_far.team_total(usage_surprise, opponent=True))
        / np.sqrt(elapsed),
        "team_players_used": so_far.team_total(so_far.minutes > 0),
        "team_minutes_left_in": so_far.team_total(expected * ~gone),
    }
    return pd.DataFrame(np.column_stack(list(inputs.values())).astype(np.float32), columns=list(inputs))
