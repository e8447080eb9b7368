"""The best picks in a snake or linear draft."""

from collections.abc import Mapping

import numpy as np

from engine.advice.draft.answers import Candidate, PickAdvice
from engine.advice.draft.board import Board
from engine.advice.draft.builds import RosterBuilder
from engine.advice.draft.market import chances_left
from engine.advice.draft.reasons import reason_for
from engine.advice.draft.roster_rules import may_take
from engine.advice.league.preferences import NO_PREFERENCES, Preferences
from engine.core.errors import InputError
from engine.domain.league import FantasyTeam, League
from engine.forecast.current import Forecast

LISTED = 15
# Each of the best builds puts forward this many players.
BUILDS, SHORTLIST = 3, 15
# Players beyond the draft's last pick who are considered, by ADP and by rank.
DEPTH = 50
# Before the team is on the clock, a player is listed only with this chance of reaching it.
LEAST_CHANCE = 0.25
# The plan is made afresh at every turn, so a close call goes to the better player by this share of his value.
PREFER_BETTER = 0.05


def best_picks(
    forecast: Forecast,
    league: League,
    team: FantasyTeam,
    preferences: Preferences = NO_PREFERENCES,
    adp: Mapping[int, float] | None = None,
) -> PickAdvice:
    """For the team's next pick in `league.draft`, whose order may name teams that the league has not shown us.

    A player is scored by the roster that we expect to end with if he is the pick, so one who will last is left for
    later. Raises InputError if there is no order, or the team has no pick left.
    """
    board = Board(forecast, league, preferences, adp)
    turns = np.array([at for at, (_, key) in enumerate(board.open_picks) if key == team.key])
    if not len(turns):
        raise InputError(f"{team.name} has no pick left in this draft.")
    free, held = board.free, board.held[team.key]
    wanted = ~np.isin(board.ids[free], list(preferences.avoid))
    considered = board.nearest(len(board.open_picks) + DEPTH + len(preferences.avoid)) & (wanted | ~wanted.any())
    # Our own picks are mostly players whom a rival would have taken, so they move the draft on too.
    rival_picks = turns - np.arange(len(turns))
    left = chances_left(board.places[free], rival_picks + 0.5 * np.arange(len(turns)) * (rival_picks > 0))
    pool, left = free[considered], left[:, considered].astype(np.float32)
    # We cannot know who will last, so beyond the next turn we count only on those who very likely will.
    planned = np.vstack([left[:2], left[2:] ** 2])

    builder = RosterBuilder(board, held, len(turns), pool, _rival_rosters(board, team.key))
    builds = builder.best_builds(lambda values: expected_picks(values, planned))[:BUILDS]
    allowed = may_take(board, held, pool, len(turns))
    likely = allowed & (left[0] >= min(LEAST_CHANCE, left[0, allowed].max()))
    shortlist = np.unique(np.argsort(-np.where(likely, builds.values, -np.inf))[:, : min(SHORTLIST, likely.sum())])
    taken = np.eye(len(pool), dtype=np.float32)[shortlist]
    shares = taken + expected_picks(builds.values[:, None], planned[1:, None] * (1 - taken))
    totals = builds.totals(shares)
    weeks = builder.result(totals)
    scores = weeks + np.matvec(shares - builds.shares[:, None], builds.extra)
    scores += PREFER_BETTER * builds.values[:, shortlist]
    build, order = scores.argmax(axis=0), np.argsort(-scores.max(axis=0))[:LISTED]
    # What is shown keeps the order of the advice, which also counts upside and later seasons.
    shown = weeks[build[order[0]], order[0]] + scores.max(axis=0) - scores.max()
    candidates = tuple(
        Candidate(
            board.draftee(pool[shortlist[at]]),
            float(left[0, shortlist[at]]),
            float(left[1, shortlist[at]]) if len(turns) > 1 else None,
            float(shown[at].clip(0, 1)),
            reason_for(board, pool[shortlist[at]], builds.weights[build[at]]),
        )
        for at in order
    )
    numbers = [board.open_picks[at][0] for at in turns]
    outlook = builder.outlook(totals[build[order[0]], order[0]])
    return PickAdvice(board.open_picks[0][0], numbers[0], next(iter(numbers[1:]), None), candidates, outlook)


def expected_picks(values: np.ndarray, left: np.ndarray) -> np.ndarray:
    """[..., player]: the chance that we draft each, from `values` [..., player] and `left` [turn, ..., player].

    Turns are filled from the last, each with the best player who lasts until then and is not yet ours. That is the
    optimal schedule for jobs with deadlines; here the deadlines are taken to be independent.
    """
    shape = np.broadcast_shapes(values.shape, left.shape[1:])
    order = np.broadcast_to(np.argsort(-values, axis=-1), shape)
    ours = np.zeros(shape, np.float32)
    for chances in left[::-1]:
        there = (np.take_along_axis(np.broadcast_to(chances, shape), order, -1) - ours).clip(0, 1)
        ours[..., 0] += there[..., 0]
        ours[..., 1:] += there[..., 1:] * np.cumprod(1 - there[..., :-1], axis=-1)
    shares = np.empty_like(ours)
    np.put_along_axis(shares, order, ours, -1)
    return shares


def _rival_rosters(board: Board, key: str) -> list[list[int]]:
    """As they would end if the rest of the draft went in the usual order."""
    rosters = {team: list(rows) for team, rows in board.held.items()}
    for (_, team), row in zip(board.open_picks, board.free.tolist(), strict=False):
        rosters.setdefault(team, []).append(row)
    return [rows for team, rows in rosters.items() if team != key]
