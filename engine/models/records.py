"""The tables of past results that a snapshot holds beside its models."""

from collections.abc import Callable

import pandas as pd

from engine.domain.counts import FANTASY_WEIGHTS, counts_of
from engine.models.game.neighbours import past_halftimes
from engine.models.similarity.seasons import season_table
from engine.models.snapshot import HALFTIME_COLUMNS
from engine.store.history import History


def _recent(history: History) -> History:
    return history.since(history.box.season.max() - 1)


def _people(history: History) -> pd.DataFrame:
    """The required fields of a Player, sorted by career fantasy points with a half-life of one year."""
    box = history.box
    fame = pd.Series(counts_of(box) @ FANTASY_WEIGHTS * 0.5 ** ((box.day.max() - box.day).dt.days / 365))
    last = box.assign(fame=fame.groupby(box.athlete_id).transform("sum")).drop_duplicates("athlete_id", keep="last")
    people = last.merge(history.players).sort_values("fame", ascending=False)
    people = people.assign(position=people.position.fillna(""), current=people.season >= box.season.max() - 1)
    return people.fillna({"name": "Unnamed player"})[["athlete_id", "name", "team_id", "position", "season", "current"]]


# How each table is made from the history, by its name.
RECORDS: dict[str, Callable[[History], pd.DataFrame]] = {
    "games": lambda history: _recent(history).games,
    "logs": lambda history: _recent(history).box,
    "listings": lambda history: _recent(history).listings,
    "adp": lambda history: history.adp,
    "people": _people,
    "halftimes": lambda history: past_halftimes(history)[list(HALFTIME_COLUMNS)].astype(HALFTIME_COLUMNS),
    "seasons": season_table,
}
