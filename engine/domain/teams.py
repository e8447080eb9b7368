"""The thirty teams, by ESPN id, and every way that people and sites write them."""

from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.core.errors import InputError
from engine.domain.spelling import fold


@dataclass(frozen=True)
class Team:
    team_id: int
    code: str
    city: str
    nickname: str
    aliases: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return f"{self.city} {self.nickname}"

    @property
    def spellings(self) -> list[str]:
        return [fold(text) for text in (self.code, self.city, self.nickname, self.name, *self.aliases)]


TEAMS = {
    team.team_id: team
    for team in (
        Team(1, "ATL", "Atlanta", "Hawks"),
        Team(2, "BOS", "Boston", "Celtics", ("Celts",)),
        Team(17, "BKN", "Brooklyn", "Nets", ("BRK",)),
        Team(30, "CHA", "Charlotte", "Hornets", ("CHO",)),
        Team(4, "CHI", "Chicago", "Bulls"),
        Team(5, "CLE", "Cleveland", "Cavaliers", ("Cavs",)),
        Team(6, "DAL", "Dallas", "Mavericks", ("Mavs",)),
        Team(7, "DEN", "Denver", "Nuggets", ("Nugs",)),
        Team(8, "DET", "Detroit", "Pistons"),
        Team(9, "GSW", "Golden State", "Warriors", ("GS", "Dubs")),
        Team(10, "HOU", "Houston", "Rockets"),
        Team(11, "IND", "Indiana", "Pacers"),
        Team(12, "LAC", "Los Angeles", "Clippers", ("LA", "LA Clippers", "Clips")),
        Team(13, "LAL", "Los Angeles", "Lakers", ("LA", "LA Lakers")),
        Team(29, "MEM", "Memphis", "Grizzlies", ("Grizz",)),
        Team(14, "MIA", "Miami", "Heat"),
        Team(15, "MIL", "Milwaukee", "Bucks"),
        Team(16, "MIN", "Minnesota", "Timberwolves", ("Wolves", "T-Wolves")),
        Team(3, "NOP", "New Orleans", "Pelicans", ("NO", "NOLA", "Pels")),
        Team(18, "NYK", "New York", "Knicks", ("NY",)),
        Team(25, "OKC", "Oklahoma City", "Thunder"),
        Team(19, "ORL", "Orlando", "Magic"),
        Team(20, "PHI", "Philadelphia", "76ers", ("Sixers", "Philly", "PHL")),
        Team(21, "PHX", "Phoenix", "Suns", ("PHO",)),
        Team(22, "POR", "Portland", "Trail Blazers", ("Blazers",)),
        Team(23, "SAC", "Sacramento", "Kings"),
        Team(24, "SAS", "San Antonio", "Spurs", ("SA",)),
        Team(28, "TOR", "Toronto", "Raptors", ("Raps",)),
        Team(26, "UTA", "Utah", "Jazz"),
        Team(27, "WAS", "Washington", "Wizards", ("WSH", "Wiz")),
    )
}
_SPELLINGS = [(spelling, team) for team in TEAMS.values() for spelling in team.spellings]


def team_code(team_id: int) -> str:
    return TEAMS[team_id].code if team_id in TEAMS else "—"


def team_nickname(team_id: int) -> str:
    return TEAMS[team_id].nickname if team_id in TEAMS else "—"


def team_spelt(text: str) -> Team | None:
    """The team with exactly this code or name. For feeds, so there is no fuzzy matching."""
    fits = _spelt(fold(text))
    return fits[0] if len(fits) == 1 else None


def find_team(typed: str) -> Team:
    text = fold(typed).removeprefix("the ")
    fits = _spelt(text) or (suggest_teams(text) if len(text) >= 3 else [])
    if not fits:
        raise InputError(f"No team is called “{typed}”. Try a city, a name or a code, like Denver, Nuggets or DEN.")
    if len(fits) > 1:
        raise InputError(f"Which team do you mean by “{typed}”: {' or '.join(team.name for team in fits)}?")
    return fits[0]


def suggest_teams(typed: str) -> list[Team]:
    text = fold(typed)
    fits = [team for spelling, team in _SPELLINGS if f" {text}" in f" {spelling}"]
    if not fits and len(text) >= 4:
        spellings = [spelling for spelling, _ in _SPELLINGS]
        near = process.extract(text, spellings, scorer=OSA.distance, score_cutoff=1 + (len(text) >= 7))
        fits = [_SPELLINGS[row][1] for _, edits, row in near if edits == near[0][1]]
    return list(dict.fromkeys(fits))


def _spelt(text: str) -> list[Team]:
    return list(dict.fromkeys(team for spelling, team in _SPELLINGS if spelling == text))
