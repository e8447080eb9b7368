"""The tables of past results that a snapshot holds beside its models."""

import pandas as pd

from engine.domain.counts import FANTASY_WEIGHTS, counts_of
from engine.models.game.neighbours import past_halftimes
from engine.models.similarity.seasons import season_table
from engine.models.snapshot import HALFTIME_COLUMNS
from engine.store.history import History


def records(history: History) -> dict[str, pd.DataFrame]:
    """The snapshot's tables, by name."""
    recent = history.since(history.box.season.max() - 1)
    return {
        "games": recent.games,
        "logs": recent.box,
        "people": _people(history),
        "halftimes": past_halftimes(history)[list(HALFTIME_COLUMNS)].astype(HALFTIME_COLUMNS),
        "seasons": season_table(history),
    }


def _people(history: History) -> pd.DataFrame:
    """The required fields of a Player, sorted by career fantasy points with a half-life of one year."""
    box = history.box
    fame = pd.Series(counts_of(box) @ FANTASY_WEIGHTS * 0.5 ** ((box.day.max() - box.day).dt.days / 365))
    last = box.assign(fame=fame.groupby(box.athlete_id).transform("sum")).drop_duplicates("athlete_id", keep="last")
    people = last.merge(history.players).sort_values("fame", ascending=False)
    people = people.assign(position=people.position.fillna(""), current=people.season >= box.season.max() - 1)
    return people.fillna({"name": "Unnamed player"})[["athlete_id", "name", "team_id", "position", "season", "current"]]
