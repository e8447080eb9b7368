"""A republished file joined with what we hold, so that its corrections apply and its gaps cost nothing."""

import pandas as pd

from engine.store.corrections import without_blanks
from engine.store.tables import (
    BOX,
    FINAL,
    GAMES,
    PLAYERS,
    POSTPONED,
    REGULAR_SEASON,
    REPORTS,
    SCHEDULED,
    SCORE_STATES,
    Table,
)

# A schedule may withdraw this many coming regular-season games. If it lacks more, it is incomplete.
MOST_WITHDRAWN = 10


def merged(table: Table, held: pd.DataFrame, released: pd.DataFrame) -> tuple[pd.DataFrame, set[int]]:
    """The rows of `table` to store, and the ids of the games that are ours because the release has lost them."""
    if table is PLAYERS:
        return table.conform(pd.concat([held, released])), set()
    if table is REPORTS:
        return table.conform(pd.concat([held[~held.day.isin(released.day)], released])), set()
    if table is GAMES:
        lost = _lost_games(held, released)
    elif table is BOX:
        released = without_blanks(released)
        lost = _lost_or_cut_off(without_blanks(held), released)
    elif table is SCORE_STATES:
        lost = _lost_or_cut_off(held, released, "home_score")
    else:
        lost = _lost_or_cut_off(held, released)
    rows = pd.concat([released[~released.game_id.isin(lost)], held[held.game_id.isin(lost)]])
    return table.conform(rows), lost


def _lost_games(held: pd.DataFrame, released: pd.DataFrame) -> set[int]:
    fixture = ["day", "home_id", "away_id"]
    renumbered = pd.MultiIndex.from_frame(held[fixture]).isin(pd.MultiIndex.from_frame(released[fixture]))
    absent = ~held.game_id.isin(released.game_id) & ~renumbered
    unplayed_again = held.game_id.isin(released.game_id[released.status == SCHEDULED])
    results = (held.status == FINAL) & (absent | unplayed_again)
    # Playoff games that a series did not need are withdrawn as a matter of course.
    coming = absent & ~held.status.isin((FINAL, POSTPONED)) & (held.season_type == REGULAR_SEASON)
    return set(held.game_id[results | coming if coming.sum() > MOST_WITHDRAWN else results])


def _lost_or_cut_off(held: pd.DataFrame, released: pd.DataFrame, points: str = "pts") -> set[int]:
    """A correction changes a game's points or its rows. One that has fewer of both is incomplete."""
    ours, theirs = (rows.groupby("game_id")[points].agg(["size", "sum"]) for rows in (held, released))
    return set(ours.index[(theirs.reindex(ours.index, fill_value=0) < ours).all(axis=1)])
