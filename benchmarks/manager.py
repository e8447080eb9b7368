"""Plays a team in a league referee's replay of a real season, by the engine calls that the commands make.

It holds no strategy: it takes /draft's first pick, every move that /waivers lists for today, and /start's lineup. It
reads the store in SIXTHMAN_DATA_DIR as of each day, and keeps its models and forecasts there, under `replays/`.
"""

from collections import defaultdict
from dataclasses import replace
from datetime import date
from typing import Any

import numpy as np

from bot.cli.terminal.session import open_context
from engine.advice.draft.picks import best_picks
from engine.advice.league.preferences import team_values
from engine.advice.league.start import best_start
from engine.advice.league.waivers import plan_waivers
from engine.domain.draft import Draft, Pick
from engine.domain.injuries import Status, injury_from
from engine.domain.league import FantasyTeam, League, Rostered
from engine.domain.league_calendar import Matchup, Period, Side
from engine.domain.league_rules import BENCH, INJURED, Limits
from engine.domain.news import News
from engine.domain.scoring import COLUMN, STATS
from engine.domain.typed_rules import parse_rules
from engine.evaluation.backtests.replay import Replay, morning_of
from engine.forecast.current import build_forecast
from engine.sources.past_news import roster_spots

# The referee's published rules.
ADDS, PLAYOFF_WEEKS = 4, 3
RULES = {
    kind: replace(parse_rules(scoring), limits=Limits(adds_per_week=ADDS))
    for kind, scoring in (("points", "espn"), ("categories", "9cat"))
}
# The order of its totals, as our items and stats.
TOTALS = {"PTS": "pts", "REB": "reb", "AST": "ast", "STL": "stl", "BLK": "blk", "3PM": "fg3m", "TO": "tov"}
TOTALS |= {item: item.lower() for item in ("FGM", "FGA", "FTM", "FTA")}


class Manager:
    def __init__(self, season: int) -> None:
        context = open_context()
        self._replay = Replay.kept(context.history(), season, context.data_dir / "replays", lambda *_: None)
        # By league and seat, then by week: adds made, which any league's pages show.
        self._adds: dict[tuple[int, int], dict[int, int]] = defaultdict(dict)

    def begin(self, today: Any) -> None:
        now = morning_of(today.day)
        injuries = {int(who): injury_from(Status(status), reason) for who, (status, reason) in today.listed.items()}
        news = News(roster_spots(today.team_of, self._replay.history.players), injuries, now, official=True)
        self.forecast = build_forecast(self._replay.snapshot(now), news, now)

    def pick(self, league: Any, seat: int) -> int:
        ours = self.league_of(league)
        draft = Draft(order=tuple(team.key for team in ours.teams))
        rosters = {team.key: iter(team.roster) for team in ours.teams}
        made = [draft.team_at(number + 1) for number in range(sum(len(team.roster) for team in ours.teams))]
        spots = [(key, next(rosters[key])) for key in made]
        picks = tuple(Pick(number, key, spot.name, spot.athlete_id) for number, (key, spot) in enumerate(spots, 1))
        ours = replace(ours, draft=replace(draft, picks=picks))
        return best_picks(self.forecast, ours, ours.teams[seat], adp=league.adp).candidates[0].player.athlete_id

    def roster(self, league: Any, seat: int) -> tuple[list[int], list[int]]:
        ours, team = self.league_of(league), league.teams[seat]
        places = dict.fromkeys(team.active, BENCH) | dict.fromkeys(team.reserve, INJURED)
        for move in plan_waivers(team_values(self.forecast, ours, ours.teams[seat])).moves:
            for part, athlete_id in move.ids.items() if move.day == self.forecast.today else ():
                places[athlete_id] = {"to_ir": INJURED, "drop": None}.get(part, BENCH)
        active, reserve = ([who for who, at in places.items() if at == place] for place in (BENCH, INJURED))
        return active, reserve

    def lineup(self, league: Any, seat: int) -> list[int]:
        ours = self.league_of(league)
        lineup = best_start(team_values(self.forecast, ours, ours.teams[seat])).lineup
        return [starter.athlete_id for starter in lineup if starter.athlete_id and starter.has_game]

    def league_of(self, league: Any) -> League:
        """The referee's league as a host would give it."""
        now, regular = self.forecast.now, len(league.weeks) - PLAYOFF_WEEKS
        periods = tuple(
            Period(first, last, max(0, week + 1 - regular), _matchups(league, week))
            for week, (first, last) in enumerate(league.weeks)
        )
        teams = tuple(self._team(league, seat) for seat in range(len(league.teams)))
        waivers: dict[int, date] = league.waivers
        return League(
            "Replay", RULES[league.format], teams, periods, now, now, on_waivers=waivers, positions=league.positions
        )

    def _team(self, league: Any, seat: int) -> FantasyTeam:
        team, adds, people = league.teams[seat], self._adds[league.number, seat], self.forecast.players.by_id
        adds[league.week] = ADDS - team.adds_left
        roster = tuple(
            Rostered(people[who].name if who in people else str(who), int(who), league.positions[who], slot)
            for held, slot in ((team.active, BENCH), (team.reserve, INJURED))
            for who in held
        )
        wins, ties = divmod(round(2 * team.wins), 2)
        losses = min(league.week, len(league.weeks) - PLAYOFF_WEEKS) - wins - ties
        used = {"adds_this_period": adds[league.week], "adds_this_season": sum(adds.values())}
        return FantasyTeam(str(seat), f"Seat {seat + 1}", roster, wins, losses, ties, **used)


def _matchups(league: Any, week: int) -> tuple[Matchup, ...]:
    if not league.week <= week < len(league.opponents):
        return ()
    pairs = [(seat, other) for seat, other in league.opponents[week].items() if seat < other]
    if week == len(league.weeks) - PLAYOFF_WEEKS:
        idle = [seat for seat in range(len(league.teams)) if seat not in league.opponents[week]]
        pairs += [(seat,) for seat in sorted(idle, key=lambda seat: -league.teams[seat].wins)[:2]]
    return tuple(Matchup(tuple(_side(league, seat, week) for seat in pair)) for pair in pairs)


def _side(league: Any, seat: int, week: int) -> Side:
    if week != league.week:
        return Side(str(seat))
    totals, line = league.teams[seat].totals, np.zeros(len(STATS))
    line[[COLUMN[stat] for stat in TOTALS.values()]] = totals
    scoring = RULES[league.format].scoring
    return Side(str(seat), float(scoring.weighted(line)) if scoring else 0, dict(zip(TOTALS, totals, strict=True)))
