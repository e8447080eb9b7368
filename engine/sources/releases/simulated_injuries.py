"""The simulated league's absences, and its official injury reports. Arrays are [game, side, player]."""

from datetime import datetime, timedelta

import numpy as np
import pandas as pd

from engine.core.clock import NEW_YORK
from engine.domain.counts import ATTEMPTS, COUNT
from engine.domain.injuries import Status
from engine.domain.teams import TEAMS

# The chance in each game that a healthy player gets hurt.
HURT = 0.012
# Each injury, and the mean number of games that it costs.
_INJURIES = {
    "Injury/Illness - Left Knee; Soreness": 2,
    "Injury/Illness - Right Ankle; Sprain": 4,
    "Injury/Illness - Left Hamstring; Strain": 5,
    "Injury/Illness - Right Hand; Fracture": 10,
    "Injury/Illness - Right Knee; Surgery": 20,
}
_HOW_COMMON = (0.3, 0.35, 0.2, 0.1, 0.05)
_FOR_A_GAME = ("Injury/Illness - Illness; Illness", "Injury/Illness - Low Back; Tightness", "Rest", "Personal Reasons")
# How a player is listed the evening before a game that he is the first to miss, and before one that he plays.
_BEFORE_SITTING = {Status.OUT: 0.45, Status.DOUBTFUL: 0.15, Status.QUESTIONABLE: 0.39, Status.PROBABLE: 0.01}
_BEFORE_PLAYING = {"": 0.95, Status.QUESTIONABLE: 0.02, Status.PROBABLE: 0.03}
# From the start of a game's day.
_EVE, _GAME_DAY = timedelta(hours=-6.5), timedelta(hours=17.5)


def injury_spells(random: np.random.Generator, who: np.ndarray) -> np.ndarray:
    """The injury that keeps each of `who`, who are row numbers of players, out of each game; "" if there is none."""
    reasons, lengths = np.array(list(_INJURIES), object), np.array(list(_INJURIES.values()))
    kinds = random.choice(len(reasons), who.shape, p=_HOW_COMMON)
    costs = random.geometric(1 / lengths[kinds]) * (random.random(who.shape) < HURT)
    games_left, kind = np.zeros((2, who.max() + 1), int)
    spells = np.full(who.shape, "", object)
    for game, players in enumerate(who):
        healthy = games_left[players] == 0
        games_left[players[healthy]], kind[players[healthy]] = costs[game][healthy], kinds[game][healthy]
        spells[game] = np.where(games_left[players] > 0, reasons[kind[players]], "")
        games_left[players] = (games_left[players] - 1).clip(min=0)
    return spells


def shared_among_teammates(
    random: np.random.Generator, hurt: np.ndarray, minutes: np.ndarray, halves: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """`minutes` and `halves`, with those of the `hurt` given to the rest. `halves` is [half, ..., count]."""
    room = (48 - minutes) * minutes**0.5 * ~hurt
    shares = room / room.sum(axis=2, keepdims=True)
    minutes = (minutes * ~hurt + random.multinomial((minutes * hurt).sum(axis=2).astype(int), shares)).clip(max=48)
    makes, attempts = ([COUNT[name] for name in names] for names in (ATTEMPTS, ATTEMPTS.values()))
    # Misses are shared apart from makes, so that nobody makes more than he takes.
    counts = halves.copy()
    counts[..., attempts] -= counts[..., makes]
    given = random.multinomial((counts * hurt[..., None]).sum(axis=3), shares[:, :, None])
    counts = counts * ~hurt[..., None] + given.swapaxes(3, 4)
    counts[..., attempts] += counts[..., makes]
    return minutes, counts


def injury_reports(random: np.random.Generator, rosters: pd.DataFrame, now: datetime) -> pd.DataFrame:
    """Two versions for each game, in the publisher's columns, as far as they are out by `now`.

    `rosters` has each player's games in order: date, home_id, away_id, team_id, name, dressed and spell.
    """

    def drawn(chances: dict[str, float] | dict[Status, float]) -> np.ndarray:
        return random.choice([str(status) for status in chances], len(rosters), p=list(chances.values()))

    still_out = (rosters.spell != "") & (rosters.spell == rosters.groupby("name").spell.shift())
    eve = np.select([still_out, ~rosters.dressed], [Status.OUT, drawn(_BEFORE_SITTING)], drawn(_BEFORE_PLAYING))
    decided = (eve != "") & (random.random(len(rosters)) < 0.5)
    game_day = np.where(decided, np.where(rosters.dressed, Status.AVAILABLE, Status.OUT), eve)
    day = pd.to_datetime(rosters.date).dt.tz_convert(NEW_YORK).dt.tz_localize(None).dt.normalize()
    codes = {team.team_id: team.code for team in TEAMS.values()}
    rows = pd.DataFrame(
        {
            "game_date": day.dt.date,
            "away_team_abbr": rosters.away_id.map(codes),
            "home_team_abbr": rosters.home_id.map(codes),
            "team": rosters.team_id.map({team.team_id: team.name for team in TEAMS.values()}),
            "report_player_name": rosters["name"].str.replace(r"(\S+) (\S+)", r"\2, \1", regex=True),
            "reason": rosters.spell.where(rosters.spell != "", random.choice(_FOR_A_GAME, len(rosters))),
        }
    )
    reports = pd.concat(
        rows.assign(report_datetime=day + after, current_status=statuses)
        for after, statuses in ((_EVE, eve), (_GAME_DAY, game_day))
    )
    out_by_now = reports.report_datetime <= now.astimezone(NEW_YORK).replace(tzinfo=None)
    return reports[out_by_now & (reports.current_status != "")]
