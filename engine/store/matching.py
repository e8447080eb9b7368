"""Lists of names matched to the stored players."""

from collections.abc import Iterable, Sequence

import pandas as pd

from engine.domain.matching import ExternalPlayer, match_players
from engine.domain.names import PlayerIndex
from engine.domain.news import RosterSpot
from engine.domain.players import Player


def athlete_ids(
    externals: Sequence[ExternalPlayer],
    box: pd.DataFrame,
    players: pd.DataFrame,
    signed: Iterable[tuple[int, RosterSpot]] = (),
) -> list[int | None]:
    """One id or None for each of `externals`. `signed` is (team id, player) from live rosters, which have rookies."""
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
    past_teams = set(stints.itertuples(index=False, name=None))
    matches = match_players(PlayerIndex(people.values()), externals, past_teams=past_teams)
    return [player.athlete_id if player else None for player in matches]
