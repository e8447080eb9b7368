"""Each player's and team's running statistics after each game: all that a forecast may know of the past."""

from dataclasses import dataclass, fields, replace
from pathlib import Path

import numpy as np
import pandas as pd

from engine.domain.counts import COUNTS, FANTASY_WEIGHTS, NEWCOMER_RATES, USAGE
from engine.features.careers import career_form, season_ends
from engine.features.coaching import coaching
from engine.features.decay import Timeline, latest_before
from engine.features.game_log import build_game_log, recent_game_log
from engine.features.listings import listing_form
from engine.features.matchups import defences
from engine.features.player_form import RATE_HALF_LIVES, player_form
from engine.features.slate import past_slate
from engine.features.team_form import team_form
from engine.features.teammates import TEAMMATE_CONTEXT, minutes_share, teammate_context
from engine.features.tendencies import tendencies
from engine.store.history import History

# A player's context in one game: teammates, opponent and pace. His form keeps EWMAs of these, so that tonight's can be
# compared with his usual.
CONTEXT = (*TEAMMATE_CONTEXT, "opponent_allows", "own_pace")
# Half-lives of those EWMAs, in games.
CONTEXT_HALF_LIVES = (3, 25)
# These are also kept from his last box score alone.
LAST_GAME_CONTEXT = ["teammates_minutes", "higher_role_minutes", "same_size_minutes"]

_POSITION_INCHES = {"PG": 75, "G": 76, "SG": 77, "GF": 78, "SF": 79, "F": 80, "PF": 81, "FC": 82, "C": 83}
_NEWCOMER = {
    f"{name}_per_min_{window}": rate
    for window in RATE_HALF_LIVES
    for name, rate in zip(
        (*COUNTS, "fantasy_points", "usage", "plus_minus"),
        (*NEWCOMER_RATES, NEWCOMER_RATES @ FANTASY_WEIGHTS, NEWCOMER_RATES @ USAGE, 0),
        strict=True,
    )
} | dict.fromkeys(
    ("rate_sample_minutes", "career_games", "team_tenure", "season_games", "games_since_break", "workload"), 0
)


@dataclass(frozen=True)
class Form:
    """`players` has a row for each player in each box score and `teams` one for each team, as of the end of that game.

    Both are in order of play and keyed by `owner` (the athlete or team id) and `day`. `bios` has a row for each player.
    """

    players: pd.DataFrame
    teams: pd.DataFrame
    bios: pd.DataFrame
    # A row for each player in each team game: see `engine.features.game_log`.
    game_log: pd.DataFrame
    # A row for each regular-season appearance: see `engine.features.careers`.
    careers: pd.DataFrame
    # A row for each rostered player in each game with an injury report: see `engine.features.listings`.
    listings: pd.DataFrame

    @classmethod
    def of(cls, history: History) -> "Form":
        box, teams, slate = history.box, team_form(history), past_slate(history)
        team_games = box[["game_id", "team_id"]].merge(
            teams[["game_id", "owner", "margin", "team_games"]].rename(columns={"owner": "team_id"}), how="left"
        )
        basic = cls(
            player_form(box, team_games), teams, history.players, pd.DataFrame(), career_form(box), pd.DataFrame()
        )
        # The remaining columns are residuals: each game against what the basic form predicted for it.
        slate = basic.in_hindsight(slate)
        before = basic.players_before(slate)
        context = basic.context(slate, before)
        minutes_residual = box.minutes.fillna(0) - minutes_share(before, context)
        players = [basic.players, tendencies(box, before, minutes_residual, team_games.margin)]
        players += _usual_context(box, context)
        habits = coaching(slate, box, before, minutes_residual, teams)
        teams = pd.concat([teams, defences(box, before, teams), habits], axis=1)
        game_log = build_game_log(box, before, team_games.team_games, slate.availability)
        finished = history.listings[history.listings.game_id.isin(box.game_id)]
        listings = listing_form(finished, slate.loc[slate.availability > 0, ["game_id", "athlete_id"]])
        return cls(pd.concat(players, axis=1), teams, history.players, game_log, basic.careers, listings)

    def latest(self, before: pd.Timestamp = pd.Timestamp.max) -> "Form":
        """Only the rows that slates from that day on need: each owner's last, and each team's recent game log."""
        players, teams, listings = (
            rows.loc[rows.owner[rows.day < before].drop_duplicates(keep="last").index].reset_index(drop=True)
            for rows in (self.players, self.teams, self.listings)
        )
        game_log = recent_game_log(self.game_log[self.game_log.day < before])
        careers = season_ends(self.careers[self.careers.day < before])
        return replace(self, players=players, teams=teams, game_log=game_log, careers=careers, listings=listings)

    def in_hindsight(self, slate: pd.DataFrame) -> pd.DataFrame:
        """This form's past slate, with `availability` 0 for those who sat hurt. It leaks: never forecast from it."""
        return slate.assign(availability=1 - self.players.hurt_last)

    def save(self, folder: Path) -> None:
        for name, table in vars(self).items():
            table.to_parquet(folder / f"form_{name}.parquet")

    @classmethod
    def load(cls, folder: Path) -> "Form":
        return cls(*(pd.read_parquet(folder / f"form_{part.name}.parquet") for part in fields(cls)))

    def players_before(self, slate: pd.DataFrame) -> pd.DataFrame:
        """A row for each slate row: his form before that day, or a newcomer's, plus size, height, weight and age."""
        players = latest_before(self.players, slate.athlete_id, slate.day)
        known = players[list(_NEWCOMER)].to_numpy()
        filled = np.where(np.isnan(known), np.array(list(_NEWCOMER.values()), dtype=np.float32), known)
        records = pd.DataFrame(filled, slate.index, list(_NEWCOMER))
        bios = self.bios.set_index("athlete_id").reindex(slate.athlete_id).set_axis(slate.index)
        inches = bios.height.fillna(bios.position.map(_POSITION_INCHES)).fillna(78)
        # Zero is a wing. Rebounds and blocks show the position that he really plays better than the listed one does.
        size = (inches - 78.5) / 7 + (
            records.oreb_per_min_long + records.dreb_per_min_long + records.blk_per_min_long - 0.2
        ) / 0.17
        traits = {
            "size": size,
            "height": inches,
            "weight": bios.weight,
            "age": (slate.day - bios.born).dt.days / 365.25,
        }
        return pd.concat(
            [players.drop(columns=records.columns), records, pd.DataFrame(traits, dtype=np.float32)], axis=1
        )

    def context(self, slate: pd.DataFrame, players: pd.DataFrame) -> pd.DataFrame:
        """A row for each slate row, with the CONTEXT columns. `players` is from `players_before`."""
        teams = self.teams[["owner", "day", "allows_fantasy_points", "pace"]]
        return teammate_context(slate, players).assign(
            opponent_allows=latest_before(teams, slate.opponent_id, slate.day).allows_fantasy_points.fillna(0),
            own_pace=latest_before(teams, slate.team_id, slate.day).pace.fillna(0),
        )


def context_change_columns(half_life: int) -> list[str]:
    """Column names. In form they hold the EWMA of the context; as inputs, tonight's value minus that EWMA."""
    return [f"{name}_vs_ewm_{half_life}" for name in CONTEXT]


def _usual_context(box: pd.DataFrame, context: pd.DataFrame) -> list[pd.DataFrame]:
    timeline, played = Timeline(box.athlete_id), box.played.to_numpy()
    usual = [
        pd.DataFrame(timeline.means(context.to_numpy(), half_life, played), columns=context_change_columns(half_life))
        for half_life in CONTEXT_HALF_LIVES
    ]
    return [*usual, context[LAST_GAME_CONTEXT].add_suffix("_last")]
