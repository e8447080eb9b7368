"""Players and teams as they stood after each game: all that a forecast may know of the past."""

from dataclasses import dataclass, fields, replace
from pathlib import Path

import numpy as np
import pandas as pd

from engine.features.coaching import coaching
from engine.features.counts import COUNTS, NEWCOMER_RATES, PRODUCTION, USAGE
from engine.features.decay import Timeline, latest_before
from engine.features.matchups import defences
from engine.features.nights import latest_nights, past_nights
from engine.features.player_form import RATE_MEMORY, player_form
from engine.features.slate import past_slate
from engine.features.team_form import team_form
from engine.features.teammates import CROWD, crowd, minutes_share
from engine.features.tendencies import tendencies
from engine.store.history import History

# What surrounds a player on a night. His form remembers these, so that tonight's can be set against them.
SURROUNDINGS = (*CROWD, "opponent_allows", "own_pace")
# Half-lives of that memory, in games.
SURROUNDINGS_MEMORY = (3, 25)
# These are also remembered from his last box score alone.
LAST_SURROUNDINGS = ["mates_minutes", "minutes_ahead", "size_minutes"]

_POSITION_INCHES = {"PG": 75, "G": 76, "SG": 77, "GF": 78, "SF": 79, "F": 80, "PF": 81, "FC": 82, "C": 83}
_NEWCOMER = {
    f"{name}_{memory}": rate
    for memory in RATE_MEMORY
    for name, rate in zip(
        (*COUNTS, "production", "usage", "plus_minus"),
        (*NEWCOMER_RATES, NEWCOMER_RATES @ PRODUCTION, NEWCOMER_RATES @ USAGE, 0),
        strict=True,
    )
} | dict.fromkeys(("evidence", "experience", "team_tenure", "season_games", "games_since_break", "load"), 0)


@dataclass(frozen=True)
class Form:
    players: pd.DataFrame
    teams: pd.DataFrame
    bios: pd.DataFrame
    # Who did what on each of a team's nights.
    nights: pd.DataFrame

    @classmethod
    def of(cls, history: History) -> "Form":
        box, teams, slate = history.box, team_form(history), past_slate(history)
        team_games = box[["game_id", "team_id"]].merge(
            teams[["game_id", "owner", "margin", "team_games"]].rename(columns={"owner": "team_id"}), how="left"
        )
        plain = cls(player_form(box, team_games), teams, history.players, pd.DataFrame())
        # The rest measures each game against what plain form expected of it.
        slate = plain.in_hindsight(slate)
        before = plain.players_before(slate)
        around = plain.surroundings(slate, before)
        surplus_minutes = box.minutes.fillna(0) - minutes_share(before, around)
        players = [plain.players, tendencies(box, before, surplus_minutes, team_games.margin)]
        players += _usual_surroundings(box, around)
        habits = coaching(slate, box, before, surplus_minutes, teams)
        teams = pd.concat([teams, defences(box, before, teams), habits], axis=1)
        nights = past_nights(box, before, team_games.team_games, slate.present)
        return cls(pd.concat(players, axis=1), teams, history.players, nights)

    def latest(self, before: pd.Timestamp = pd.Timestamp.max) -> "Form":
        """Only what slates from that day on need."""
        players, teams = (
            rows.loc[rows.owner[rows.day < before].drop_duplicates(keep="last").index].reset_index(drop=True)
            for rows in (self.players, self.teams)
        )
        return replace(self, players=players, teams=teams, nights=latest_nights(self.nights[self.nights.day < before]))

    def in_hindsight(self, slate: pd.DataFrame) -> pd.DataFrame:
        """The past slate that this form was made from, with those who sat hurt marked absent. Never for a forecast."""
        return slate.assign(present=1 - self.players.hurt_last)

    def save(self, folder: Path) -> None:
        for name, table in vars(self).items():
            table.to_parquet(folder / f"form_{name}.parquet")

    @classmethod
    def load(cls, folder: Path) -> "Form":
        return cls(*(pd.read_parquet(folder / f"form_{part.name}.parquet") for part in fields(cls)))

    def players_before(self, slate: pd.DataFrame) -> pd.DataFrame:
        players = latest_before(self.players, slate.athlete_id, slate.day)
        known = players[list(_NEWCOMER)].to_numpy()
        filled = np.where(np.isnan(known), np.array(list(_NEWCOMER.values()), dtype=np.float32), known)
        records = pd.DataFrame(filled, slate.index, list(_NEWCOMER))
        bios = self.bios.set_index("athlete_id").reindex(slate.athlete_id).set_axis(slate.index)
        inches = bios.height.fillna(bios.position.map(_POSITION_INCHES)).fillna(78)
        # Zero is a wing. Rebounds and blocks tell the part a player really plays better than a listed position does.
        size = (inches - 78.5) / 7 + (records.oreb_long + records.dreb_long + records.blk_long - 0.2) / 0.17
        traits = {
            "size": size,
            "height": inches,
            "weight": bios.weight,
            "age": (slate.day - bios.born).dt.days / 365.25,
        }
        return pd.concat(
            [players.drop(columns=records.columns), records, pd.DataFrame(traits, dtype=np.float32)], axis=1
        )

    def surroundings(self, slate: pd.DataFrame, players: pd.DataFrame) -> pd.DataFrame:
        teams = self.teams[["owner", "day", "allows_production", "pace"]]
        return crowd(slate, players).assign(
            opponent_allows=latest_before(teams, slate.opponent_id, slate.day).allows_production.fillna(0),
            own_pace=latest_before(teams, slate.team_id, slate.day).pace.fillna(0),
        )


def remembered(half_life: int) -> list[str]:
    """In form these columns hold the usual surroundings; as inputs, tonight's departure from them."""
    return [f"{name}_change_{half_life}" for name in SURROUNDINGS]


def _usual_surroundings(box: pd.DataFrame, around: pd.DataFrame) -> list[pd.DataFrame]:
    timeline, played = Timeline(box.athlete_id), box.played.to_numpy()
    usual = [
        pd.DataFrame(timeline.means(around.to_numpy(), life, played), columns=remembered(life))
        for life in SURROUNDINGS_MEMORY
    ]
    return [*usual, around[LAST_SURROUNDINGS].add_suffix("_last")]
