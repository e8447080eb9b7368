"""Grades after a draft."""

from dataclasses import replace

import numpy as np

from engine.advice.draft.answers import Grade, GradedPick, Outlook
from engine.advice.draft.board import Board
from engine.advice.draft.builds import PUNT_CHANCE
from engine.advice.valuation.league_forecast import LeagueForecast
from engine.advice.valuation.player_table import NOBODY
from engine.advice.valuation.team_values import TeamValues
from engine.core.errors import InputError
from engine.domain.league import FantasyTeam, League
from engine.forecast.current import Forecast

# Graded on a curve: the least standard score in the league for each letter.
LETTERS = {"A+": 1.6, "A": 1.1, "A-": 0.7, "B+": 0.3, "B": -0.1, "B-": -0.5, "C+": -0.9, "C": -1.4, "D": -2.2}
# Teams closer than this in `Outlook.week` are not spread over the whole curve.
LEAST_SPREAD = 0.03


def draft_grades(forecast: Forecast, league: League) -> list[Grade]:
    """Best first. Raises InputError until half of the picks are made."""
    board = Board(forecast, league)
    if not board.draft.picks:
        raise InputError("No pick has been made yet, so there is nothing to grade.")
    half = len(board.keys) * board.rounds // 2
    if (made := sum(map(len, board.held.values()))) < half:
        raise InputError(f"It is too early for grades. Ask again halfway, after {half} picks; I know of {made}.")
    teams = tuple(
        FantasyTeam(key, key, tuple(board.league.spot(row) for row in rows if row != NOBODY))
        for key, rows in board.held.items()
    )
    periods = tuple(replace(period, matchups=()) for period in league.periods)
    drafted = LeagueForecast(forecast, replace(league, teams=teams, periods=periods, unseen_teams=0, scored_at=None))
    outlooks = [_outlook(TeamValues(drafted, team)) for team in teams]
    weeks, titles = np.array([one.week for one in outlooks]), sum(one.title for one in outlooks)
    grades = []
    for team, outlook in zip(teams, outlooks, strict=True):
        score = (outlook.week - weeks.mean()) / max(weeks.std(), LEAST_SPREAD)
        letter = next((letter for letter, least in LETTERS.items() if score >= least), "F")
        shared = replace(outlook, title=outlook.title / max(titles, 1e-9))
        grades.append(Grade(team.key, letter, shared, *_value_and_reach(board, team.key)))
    return sorted(grades, key=lambda grade: -grade.outlook.week)


def _outlook(values: TeamValues) -> Outlook:
    periods = np.flatnonzero(values.race.regular).tolist() or [0]
    week = np.mean([values.result_in(period, values.totals[period]) for period in periods])
    chances = np.mean([values.category_chances(period, values.totals[period]) for period in periods], axis=0)
    named = {} if values.league.rules.scoring else dict(zip(values.measures.categories, chances.tolist(), strict=True))
    prospects, punts = values.prospects(values.totals), tuple(name for name in named if named[name] < PUNT_CHANCE)
    return Outlook(float(week), float(prospects.playoffs), float(prospects.title), named, punts)


def _value_and_reach(board: Board, key: str) -> tuple[GradedPick | None, GradedPick | None]:
    """Compared in dollars, since ten places matter far more in the first round than in the last."""
    by_pick, graded = np.sort(board.dollars)[::-1], []
    for pick in board.draft.picks:
        row = board.league.row_of.get(pick.athlete_id or 0)
        if pick.team_key == key and row is not None and not pick.keeper:
            paid = by_pick[min(pick.number, len(by_pick)) - 1] if pick.price is None else pick.price
            dollars = float(board.dollars[row] - paid)
            gain = pick.number - int(board.rank[row]) if pick.price is None else round(dollars)
            graded.append((dollars, GradedPick(board.draftee(row), pick.number, pick.price, gain)))
    picks = [pick for _, pick in sorted(graded, key=lambda one: one[0])]
    return next((one for one in picks[::-1] if one.gain > 0), None), next((one for one in picks if one.gain < 0), None)
