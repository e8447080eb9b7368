"""/similar: the nearest seasons to a player's, and what came next for them."""

from dataclasses import dataclass

import numpy as np

from engine.core.clock import season_label
from engine.core.errors import InputError
from engine.domain.players import Player
from engine.forecast.current import Forecast
from engine.forecast.freshness import Freshness
from engine.models.similarity.search import nearest_rows
from engine.models.similarity.seasons import COMPARED, NextSeason, Seasons

MATCHES = 5
SHARED_TRAITS = 3


@dataclass(frozen=True)
class PlayerSeason:
    player: str
    season: int
    age: int | None
    games: int
    points: float
    next_points: float | None
    stats: dict[str, float | None]
    scores: dict[str, float]
    distance: float
    # The stats in which he and the player asked about stand out together.
    alike_in: tuple[str, ...]


@dataclass(frozen=True)
class LaterSeason:
    season: int
    games: int
    points: float


@dataclass(frozen=True)
class Similar:
    subject: PlayerSeason
    matches: list[PlayerSeason]
    all_seasons: bool
    same_age: bool
    # None for a retired player, and for a season that he is known not to have played.
    next_season: NextSeason | None
    freshness: Freshness
    # What he really did afterwards.
    later_seasons: list[LaterSeason]
    retired: bool
    # The data's first season, if the subject was chosen as his best since then.
    best_since: int | None


def similar_players(
    forecast: Forecast, name: str, season: int | None = None, *, all_seasons: bool = False, same_age: bool = False
) -> Similar:
    """A nearest-neighbour search over standardised player-seasons."""
    seasons = forecast.snapshot.seasons
    column = seasons.columns
    played = set(column["athlete_id"][column["season"] == season].tolist())
    player = forecast.find_player(name, prefer_current=False, among=lambda one: one.athlete_id in played)
    latest = int(column["season"].max())
    retired = player.last_season < latest and player.athlete_id not in forecast.projections.row_of
    row = _his_season(seasons, player, season, best=retired)
    allowed = column["regular"] & (column["athlete_id"] != player.athlete_id)
    if not all_seasons:
        allowed &= column["season"] == column["season"][row]
    if same_age:
        if np.isnan(column["age"][row]):
            raise InputError(f"We have no birth date for {player.name}. Search without the same age.")
        allowed &= column["age"] == column["age"][row]
    rows, distances = nearest_rows(seasons.scores, seasons.scores[row], allowed, 20 * MATCHES)
    if not len(rows):
        raise InputError(f"Nobody else fits that search for {player.name}. Try all seasons, or any age.")
    # Each player's nearest season only, or one similar player would fill the list.
    firsts = np.sort(np.unique(column["athlete_id"][rows], return_index=True)[1])[:MATCHES]

    def describe(other: int, distance: float) -> PlayerSeason:
        known = {key: None if np.isnan(values[other]) else values[other].item() for key, values in column.items()}
        his, theirs = seasons.scores[row], seasons.scores[other]
        shared = np.minimum(his, theirs) + 0.5 * np.clip(-np.maximum(his, theirs), 0, None) - np.abs(his - theirs)
        return PlayerSeason(
            player=forecast.players.by_id[int(column["athlete_id"][other])].name,
            season=int(column["season"][other]),
            age=None if known["age"] is None else int(known["age"]),
            games=int(column["games"][other]),
            points=float(column["points"][other]),
            next_points=known["next_points"],
            stats={stat: known[stat] for stat in (*COMPARED, "reb")},
            scores=dict(zip(COMPARED, theirs.tolist(), strict=True)),
            distance=float(distance),
            alike_in=tuple(
                stat for stat in np.array(list(COMPARED))[np.argsort(-shared)].tolist() if known[stat] is not None
            )[:SHARED_TRAITS],
        )

    matches = [describe(rows[first], distances[first]) for first in firsts]
    subject = describe(row, 0)
    after = np.flatnonzero((column["athlete_id"] == player.athlete_id) & (column["season"] > subject.season))
    later = [LaterSeason(*(column[key][other].item() for key in ("season", "games", "points"))) for other in after]
    missed = subject.season < latest and subject.season + 1 not in [one.season for one in later]
    return Similar(
        subject,
        matches,
        all_seasons,
        same_age,
        None if retired or missed else seasons.next_season(row),
        forecast.freshness,
        later,
        retired,
        best_since=int(column["season"].min()) if retired and season is None else None,
    )


def _his_season(seasons: Seasons, player: Player, season: int | None, *, best: bool) -> int:
    """The season asked for, or else his latest or `best` with enough games."""
    column = seasons.columns
    rows = np.flatnonzero(column["athlete_id"] == player.athlete_id)
    if not len(rows):
        raise InputError(f"{player.name} has not played a regular-season game yet, so there is nothing to compare.")
    if season is None:
        return int(max(rows, key=lambda row: (column["regular"][row], column["points" if best else "season"][row])))
    if season not in column["season"][rows]:
        known = ", ".join(map(str, column["season"][rows]))
        raise InputError(f"We have no {season_label(season)} games of {player.name}. His seasons are {known}.")
    return int(rows[column["season"][rows] == season][0])
