"""A salary file for the simulated league's games today."""

from engine.core.clock import NEW_YORK
from engine.domain.teams import team_code

_SLOTS = {"PG": "PG/G/UTIL", "SG": "SG/G/UTIL", "SF": "SF/F/UTIL", "PF": "PF/F/UTIL", "C": "C/UTIL"}


def draftkings_file(forecast, salaries=None, strangers=()):
    lines = ["Position,Name + ID,Name,ID,Roster Position,Salary,Game Info,TeamAbbrev,AvgPointsPerGame"]
    tonight = [row for row in forecast.projections.rows if row.is_next and row.day.date() == forecast.today]
    people = [
        (forecast.players.by_id[row.athlete_id].name, forecast.players.by_id[row.athlete_id].position, row)
        for row in tonight
    ]
    for number, (name, position, row) in enumerate([*people, *((name, "C", tonight[0]) for name in strangers)], 10_001):
        sides = "@".join(map(team_code, (row.opponent_id, row.team_id)[:: 1 if row.home else -1]))
        game = f"{sides} {row.tip.astimezone(NEW_YORK):%m/%d/%Y %I:%M%p} ET"
        salary = (salaries or {}).get(name, 3000 + 200 * round(row.minutes))
        cells = [position, f"{name} ({number})", name, number, _SLOTS[position], salary, game, team_code(row.team_id)]
        lines.append(",".join(map(str, [*cells, f"{row.minutes * 1.1:.2f}"])))
    return "\n".join(lines).encode()


# Made-up players in three games: NY@BOS, SA@DEN and GS@LAL.
_GAMES = (("NY", "BOS"), ("SA", "DEN"), ("GS", "LAL"))
_FLEXIBLE = {"PG": "G/F/UTIL", "SG": "G/F/UTIL", "SF": "G/F/F/C/UTIL", "PF": "G/F/F/C/UTIL", "C": "F/C/UTIL"}


def fanduel_file(*, flexible=False, entries=()):
    """With `flexible`, the roster from 2026-27. Each of `entries` is nine ids, for the older roster."""
    lines = ["Id,Position,Nickname,FPPG,Salary,Game,Team,Injury Indicator,Roster Position"]
    for number in range(30):
        game, position = _GAMES[number // 10], list(_FLEXIBLE)[number % 5]
        slots = f"{position}/{_FLEXIBLE[position]}" if flexible else position
        cells = [f"77-{number}", position, f"Player {number:02d}", 20.5 + number * 7 % 30, 4000 + 100 * number]
        lines.append(",".join(map(str, [*cells, "@".join(game), game[number % 2], "", slots])))
    if entries:
        held = [f"{500 + number},77-1,{','.join(ids)}" for number, ids in enumerate(entries)]
        lines = ["entry_id,contest_id,PG,PG,SG,SG,SF,SF,PF,PF,C", *held, *("," * 12 + line for line in lines)]
    return "\n".join(lines).encode()
