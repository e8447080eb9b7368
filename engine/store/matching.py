"""The stored players, ready for matching lists of names to."""

from collections.abc import Iterable

import pandas as pd

from engine.domain.names import PlayerIndex
from engine.domain.news import RosterSpot
from engine.domain.players import Player


def stored_players(
    box: pd.DataFrame,
    players: pd.DataFrame,
    signed: Iterable[tuple[int, RosterSpot]] = (),
) -> tuple[PlayerIndex, set[tuple[int, int, int]]]:
    """The index and `past_teams` for `match_players`. `signed` is (team id, player) from live rosters."""
    stints = box[["athlete_id", "season", "team_id"]].drop_duplicates(keep="last")
    latest = int(box.season.max())
    careers = stints.groupby("athlete_id").agg(
        first=("season", "min"), last=("season", "max"), team_id=("team_id", "last")
    )
    known = players.dropna(subset="name").join(careers, on="athlete_id")
    known = known.fillna({"first": latest, "last": latest, "team_id": 0, "position": ""})
    people = {
        one.athlete_id: Player(
            one.athlete_id,
            one.name,
            int(one.team_id),
            one.position,
            int(one.last),
            one.last >= latest - 1,
            int(one.first),
        )
        for one in known.itertuples()
    }
    for team_id, spot in signed:
        first = people[spot.athlete_id].first_season if spot.athlete_id in people else latest
        people[spot.athlete_id] = Player(spot.athlete_id, spot.name, team_id, spot.position, latest, True, first)
    return PlayerIndex(people.values()), set(stints.itertuples(index=False, name=None))
