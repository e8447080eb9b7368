"""Another site's players matched to ours. When in doubt, a player is left unmatched."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from engine.domain.names import PlayerIndex, bare, fold
from engine.domain.players import Player

# Players whom sites list under names that share no prefix.
_ALSO_KNOWN_AS = (
    ("bub carrington", "carlton carrington"),
    ("bones hyland", "nahshon hyland"),
    ("moe wagner", "moritz wagner"),
    ("mo bamba", "mohamed bamba"),
    ("kj martin", "kenyon martin"),
    ("gg jackson", "gregory jackson"),
    ("ace bailey", "airious bailey"),
    ("nate williams", "jeenathan williams"),
    ("cui yongxi", "yongxi cui"),
    ("hansen yang", "yang hansen"),
)
_OTHER_NAME = dict(_ALSO_KNOWN_AS) | {second: first for first, second in _ALSO_KNOWN_AS}
PREFIX_LENGTH = 3


@dataclass(frozen=True)
class ExternalPlayer:
    name: str
    team_id: int | None = None
    born: date | None = None


def match_players(
    index: PlayerIndex, externals: Sequence[ExternalPlayer], birthdays: Mapping[int, date] | None = None
) -> list[Player | None]:
    """One match or None for each of `externals`.

    By full name first; then, among players still unmatched, by surname and first-name prefix (Nic for Nicolas).
    """

    def birthday_agrees(external: ExternalPlayer, player: Player) -> bool | None:
        ours = (birthdays or {}).get(player.athlete_id)
        # Sources misprint days and months, but a namesake is born in another year.
        return abs((ours - external.born).days) < 400 if ours and external.born else None

    def evidence(external: ExternalPlayer, player: Player) -> tuple[bool, ...]:
        same_name = fold(external.name) == fold(player.name)
        return bool(birthday_agrees(external, player)), external.team_id == player.team_id, same_name, player.current

    def best(external: ExternalPlayer, players: Sequence[Player]) -> Player | None:
        fits = {
            player: evidence(external, player) for player in players if birthday_agrees(external, player) is not False
        }
        strongest = [player for player, support in fits.items() if support == max(fits.values())]
        return strongest[0] if len(strongest) == 1 else None

    matches = [
        best(one, index.named(one.name) or index.named(_OTHER_NAME.get(bare(one.name), ""))) for one in externals
    ]
    taken, by_surname = set(matches), defaultdict(list)
    for player in index.by_id.values():
        if player.current and player not in taken:
            by_surname[bare(player.name).rpartition(" ")[2]].append(player)
    for number, external in enumerate(externals):
        if matches[number] is None:
            name = bare(external.name)
            near = [
                player
                for player in by_surname[name.rpartition(" ")[2]]
                if bare(player.name)[:PREFIX_LENGTH] == name[:PREFIX_LENGTH] and any(evidence(external, player)[:2])
            ]
            matches[number] = best(external, near)

    # Where several match one player, keep only the match with strictly the best evidence.
    for matched, times_matched in Counter(matches).items():
        if matched and times_matched > 1:
            support = {
                number: evidence(externals[number], matched) for number, one in enumerate(matches) if one == matched
            }
            for number, own in support.items():
                if any(other >= own for other_number, other in support.items() if other_number != number):
                    matches[number] = None
    return matches
