"""Another site's list of players matched to ours. When in doubt, a player is left unmatched."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from engine.domain.names import Fit, PlayerIndex
from engine.domain.players import Player, position_groups
from engine.domain.spelling import Name

# Sources misprint days and months, but a namesake is born in another year.
BIRTHDAY_SLACK_DAYS = 400
# A player can be listed, hurt, this many seasons before his first game or after his last.
SEASONS_UNSEEN = 3


@dataclass(frozen=True)
class ExternalPlayer:
    name: str
    team_id: int | None = None
    born: date | None = None
    # As sites write it: "C", "PG/SG".
    position: str = ""
    # The season of the list, if it is not today's.
    season: int | None = None


class _Evidence(NamedTuple):
    """Compared in this order."""

    birthday: bool
    whole_name: bool
    active: bool
    team: bool
    suffix: bool
    position: bool


def match_players(
    index: PlayerIndex,
    externals: Sequence[ExternalPlayer],
    birthdays: Mapping[int, date] | None = None,
    past_teams: Collection[tuple[int, int, int]] = (),
) -> list[Player | None]:
    """One match or None for each of `externals`. A short form or an initial also needs his team or birthday to agree.

    `past_teams` is a set of (athlete id, season, team id), for lists from past seasons.
    """
    matches: list[Player | None] = [None] * len(externals)
    claims: dict[tuple[Player, int | None], dict[int, _Evidence]] = defaultdict(dict)
    for number, external in enumerate(externals):
        name = Name.read(external.name)
        for fit, players in index.written_as(name):
            weighed = {one: _weigh(index, external, name, fit, one, birthdays or {}, past_teams) for one in players}
            if fits := {player: evidence for player, evidence in weighed.items() if evidence}:
                strongest = max(fits.values())
                best = [player for player, evidence in fits.items() if evidence == strongest]
                if len(best) == 1:
                    claims[best[0], external.season][number] = strongest
                break

    # Of several entries that fit one player, only the best is he. Over a season, though, he is listed for each team.
    for (player, season), entries in claims.items():
        strongest = max(entries.values())
        numbers = [number for number, evidence in entries.items() if evidence == strongest]
        if season is not None:
            numbers = list(entries)
        if season is not None or len(numbers) == 1:
            for number in numbers:
                matches[number] = player
    return matches


def match_active_players(
    index: PlayerIndex, externals: Sequence[ExternalPlayer], past_teams: Collection[tuple[int, int, int]] = ()
) -> list[Player | None]:
    """For a list of active players, whose teams may be missing or old: Nicolas is Nic if no other active man fits."""
    matches = match_players(index, externals, past_teams=past_teams)
    for number, external in enumerate(externals):
        if matches[number] is None and (name := Name.read(external.name)).words:
            fits = {fit: [player for player in players if player.current] for fit, players in index.written_as(name)}
            if not fits[Fit.WHOLE] and len(fits[Fit.FORM]) == 1 and fits[Fit.FORM][0] not in matches:
                matches[number] = fits[Fit.FORM][0]
    return matches


def _weigh(
    index: PlayerIndex,
    external: ExternalPlayer,
    name: Name,
    fit: Fit,
    player: Player,
    birthdays: Mapping[int, date],
    past_teams: Collection[tuple[int, int, int]],
) -> _Evidence | None:
    """None if he is somebody else, or too little says that he is not."""
    ours, suffix = birthdays.get(player.athlete_id), index.name_of(player).suffix
    birthday = bool(ours and external.born)
    if ours and external.born and abs((ours - external.born).days) >= BIRTHDAY_SLACK_DAYS:
        return None
    season = external.season or index.latest_season
    since_his_last = season >= player.last_season
    active = player.current if since_his_last and external.season is None else _played_around(player, season, 1)
    team = (player.athlete_id, season, external.team_id) in past_teams
    team |= active and since_his_last and external.team_id == player.team_id
    if not birthday:
        # Without a team or a season, the list may be of everyone who ever played.
        dated = bool(external.team_id or external.season)
        wrong_era = dated and not _played_around(player, season, SEASONS_UNSEEN)
        # Sites add and drop a suffix freely, so one that we lack rules out only a player who has retired.
        clashes = not team if suffix else not active and name.suffix != "sr"
        other_generation = name.suffix not in ("", suffix) and clashes
        if wrong_era or other_generation or (fit != Fit.WHOLE and not team):
            return None
    plays_there = player.plays_any(position_groups(external.position))
    return _Evidence(birthday, fit == Fit.WHOLE, active, team, name.suffix == suffix, plays_there)


def _played_around(player: Player, season: int, slack: int) -> bool:
    return player.first_season - slack <= season and (player.current or season <= player.last_season + slack)
