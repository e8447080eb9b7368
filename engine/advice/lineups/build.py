"""/lineup: a salary file and a member's options in, lineups out."""

import time
from datetime import datetime

import numpy as np

from engine.advice.lineups.infeasibility import counted_infeasibility, infeasibility
from engine.advice.lineups.late_swap import swap_entries
from engine.advice.lineups.lineup import MOST_LINEUPS, Lineup, LineupOptions, Lineups
from engine.advice.lineups.player_pool import PlayerPool
from engine.advice.lineups.slate_projections import SlateProjections
from engine.advice.lineups.solver import DiversityLimits, OutOfTimeError, SearchLimitError
from engine.advice.lineups.tournament import tournament_lineups
from engine.core.clock import slate_day
from engine.core.errors import InputError
from engine.domain.contest import Contest
from engine.domain.contest_rules import ContestRules

GAMES_NAMED = 4


def build_lineups(
    contest: Contest, projections: SlateProjections | None, options: LineupOptions, now: datetime
) -> Lineups:
    """With no `projections`, the file's own averages are the projections."""
    _check(contest.rules, projections, options)
    pool = PlayerPool(contest, projections, options, now)
    swapping = any(listing and pool.has_started(listing) for entry in contest.entries for listing in entry.lineup)
    began = time.monotonic()
    lineups, notes = (swap_entries if swapping else _new_lineups)(contest, pool, options)
    notes += _schedule_notes(contest, now, projected=projections is not None)
    if swapping:
        notes.append("Late swap: players whose games have begun stay where they are.")
    return Lineups(contest.rules.name, lineups, pool.unmatched, notes, swapping, time.monotonic() - began)


def _new_lineups(contest: Contest, pool: PlayerPool, options: LineupOptions) -> tuple[list[Lineup], list[str]]:
    if cause := counted_infeasibility(contest.rules, pool.available, pool.locked):
        raise InputError(f"No lineup is possible: {cause}.{pool.left_out()}")
    wanted, deadline = options.count or min(MOST_LINEUPS, len(contest.entries)) or 1, time.monotonic() + options.seconds
    solver = pool.solver(DiversityLimits.of(options.min_different, options.max_exposure, wanted))
    start, notes = solver.start([listing.person for listing in pool.locked]), []
    found: list[tuple[int, ...]] = []
    lineups = (
        tournament_lineups(solver, start, np.array(pool.values), pool.draws(), deadline)
        if options.tournament
        else iter(lambda: solver.next_lineup(start, deadline), None)
    )
    try:
        while len(found) < wanted and (lineup := next(lineups, None)):
            found.append(lineup)
    except SearchLimitError as error:
        limit = f"{options.seconds:g}-second limit" if isinstance(error, OutOfTimeError) else "search's memory limit"
        if not found:
            raise InputError(f"No lineup was found within the {limit}. Try fewer locks or exclusions.") from None
        notes.append(f"Stopped at the {limit} with {len(found)} of {wanted} lineups.")
    else:
        if not found:
            raise InputError(
                f"No lineup is possible: {infeasibility(contest.rules, pool.available, pool.locked)}.{pool.left_out()}"
            )
        if len(found) < wanted:
            notes.append(f"Only {len(found)} of {wanted} lineups exist under {_binding_options(options)}.")
    if len(found) < len(contest.entries):
        notes.append(f"The file's {len(contest.entries)} entries take these {len(found)} in turn.")
    return [pool.describe(lineup, {}) for lineup in found], notes


def _check(rules: ContestRules, projections: SlateProjections | None, options: LineupOptions) -> None:
    if options.count is not None and not 1 <= options.count <= MOST_LINEUPS:
        raise InputError(f"Ask for between 1 and {MOST_LINEUPS} lineups.")
    if not 1 <= options.max_exposure <= 100:
        raise InputError("Give the maximum exposure as a percentage from 1 to 100, such as 40.")
    if not 1 <= options.min_different <= len(rules.slots):
        raise InputError(f"Lineups in {rules.name} can differ by 1 to {len(rules.slots)} players.")
    if options.tournament and projections is None:
        raise InputError("The tournament aim needs our projections, because the site's averages have no ceiling.")


def _binding_options(options: LineupOptions) -> str:
    named = [f"{options.max_exposure:g}% exposure"] * (options.max_exposure < 100)
    named += [f"{options.min_different} different players"] * (options.min_different > 1)
    return " and ".join(named) or "the contest's rules"


def _schedule_notes(contest: Contest, now: datetime, *, projected: bool) -> list[str]:
    if contest.day is None:
        cause = "I have no schedule for today" if contest.unscheduled is None else "its games are not today's"
        return [f"The file has no tip times and {cause}, so I cannot tell whose games have begun."]
    if contest.day == (today := slate_day(now)):
        missing = ", ".join((contest.unscheduled or ())[:GAMES_NAMED])
        return [f"Not on today's schedule, so check before you enter: {missing}."] if missing else []
    stale = " The projections are for each player's next game." if projected and contest.day < today else ""
    return [f"This slate is for {contest.day}, not today ({today}).{stale}"]
