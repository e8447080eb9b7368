"""/injuries: who is hurt, when he is likely back, and who gains minutes."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from engine.advice.league.player_profile import known_free
from engine.advice.valuation.category_value import Measure, scoring_for
from engine.domain.injuries import Injury
from engine.domain.league import FantasyTeam, League
from engine.domain.teams import Team, team_code
from engine.forecast.current import Forecast
from engine.forecast.freshness import Freshness
from engine.forecast.projection_table import ProjectionRow
from engine.forecast.rest_of_season import LIKELY, still_to_start

FEWEST_MINUTES, MOST_GAINERS = 1.0, 4
# About as many as a league of twelve holds.
RELEVANT = 160
# One who is this likely to be available is listed after those in real doubt.
EXPECTED = 0.9


@dataclass(frozen=True)
class Injured:
    player: str
    team: str
    # None for a regular who is on no list, but whose recent games say that he is unlikely to play.
    injury: Injury | None
    # His team's next game that has not begun, and his chance to play in it. None with nothing scheduled.
    next_game: date | None
    play_probability: float | None
    # The first game in which he is more likely to play than not.
    likely_from: date | None
    holder: str | None


@dataclass(frozen=True)
class Gainer:
    player: str
    # In his next game, if he plays, and how many of them are due to the absences.
    minutes: float
    gained: float
    holder: str | None
    free: bool


@dataclass(frozen=True)
class Opening:
    """The minutes left by one team's missing regulars. They are measured together, not for each."""

    team: str
    absent: list[str]
    gainers: list[Gainer]


@dataclass(frozen=True)
class InjuryReport:
    # A fantasy team's or an NBA team's name; None for the whole NBA.
    scope: str | None
    # Without an injury list, `players` are only guesses from recent games.
    has_list: bool
    # Those who matter in fantasy first.
    players: list[Injured]
    # For the teams of `players`, and for a fantasy team also wherever one of its own gains.
    openings: list[Opening]
    # Names on the fantasy team that we could not match, so know nothing of.
    unmatched: list[str]
    freshness: Freshness


def injury_report(
    forecast: Forecast, measure: Measure, league: League | None = None, of: FantasyTeam | Team | None = None
) -> InjuryReport:
    """For a fantasy team, an NBA team, or everyone. It reads the projections and makes none."""
    table, ahead, hurt = forecast.projections, still_to_start(forecast), forecast.news.hurt
    owners, has_list = league.owners if league else {}, forecast.news.injuries_at is not None
    own = {spot.athlete_id for spot in of.roster} if isinstance(of, FantasyTeam) else set()
    worth = scoring_for(forecast, measure).weighted(ahead.mean_lines)
    relevant = set(sorted(table.row_of.values(), key=lambda row: -worth[row])[:RELEVANT])

    def wanted(record: ProjectionRow) -> bool:
        if not (record.athlete_id in hurt or (record.missed and not has_list)):
            return False
        return record.team_id == of.team_id if isinstance(of, Team) else of is None or record.athlete_id in own

    def order(row: int) -> tuple[bool, bool, bool, float]:
        matters = row in relevant or table.rows[row].athlete_id in owners
        return not matters, table.rows[row].availability >= EXPECTED, ahead.likely_from(row) is None, -worth[row]

    def holder(athlete_id: int) -> str | None:
        return owners[athlete_id].name if athlete_id in owners else None

    def injured(row: int) -> Injured:
        record, days = table.rows[row], np.flatnonzero(np.isfinite(ahead.tips[row])).tolist()
        return Injured(
            forecast.name_of(record.athlete_id),
            team_code(record.team_id),
            hurt.get(record.athlete_id),
            ahead.day(days[0]) if days else None,
            float(ahead.chance[row, days[0]]) if days else None,
            ahead.likely_from(row),
            holder(record.athlete_id),
        )

    def opening(row: int) -> Opening:
        mates = [table.rows[mate] for mate in table.teammates[row]]
        absent = sorted((mate for mate in mates if mate.missed), key=lambda mate: -mate.importance)
        gaining = sorted(filter(_gains, mates), key=lambda mate: -mate.minutes_gained)
        gainers = [
            Gainer(forecast.name_of(who), mate.minutes, mate.minutes_gained, holder(who), known_free(league, who))
            for place, mate in enumerate(gaining)
            for who in [mate.athlete_id]
            if place < MOST_GAINERS or who in own
        ]
        return Opening(team_code(mates[0].team_id), [forecast.name_of(mate.athlete_id) for mate in absent], gainers)

    rows = sorted((row for row in table.row_of.values() if wanted(table.rows[row])), key=order)
    sources = [row for row in rows if table.rows[row].missed]
    sources += [row for who, row in table.row_of.items() if who in own and _gains(table.rows[row])]
    openings = map(opening, {table.rows[row].team_id: row for row in sources}.values())
    return InjuryReport(
        of.name if of else None,
        has_list,
        list(map(injured, rows)),
        [one for one in openings if one.absent and one.gainers],
        of.unmatched if isinstance(of, FantasyTeam) else [],
        forecast.freshness,
    )


def _gains(record: ProjectionRow) -> bool:
    return not record.missed and record.play_probability >= LIKELY and record.minutes_gained >= FEWEST_MINUTES
