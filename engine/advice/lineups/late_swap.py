"""Rebuilds entries around their players whose games have begun. An entry that cannot be rebuilt is kept."""

import time
from collections import defaultdict
from enum import Enum

from engine.advice.lineups.lineup import Lineup, LineupOptions
from engine.advice.lineups.player_pool import PlayerPool
from engine.advice.lineups.solver import DiversityLimits, SearchLimitError, Solver, Start
from engine.domain.contest import Contest

ENTRIES_NAMED = 3
# The part of the time limit that one entry may take, so that a hard one does not stop the others.
TIME_SHARE = 0.25
# Totals this close are equal.
TIE = 1e-6


class _Outcome(Enum):
    """What the member is told of an entry, the most urgent first."""

    UNFINISHED = "Left unchanged, because the search reached its limit"
    STUCK = "Left unchanged, because no allowed swap fits the open slots and the salary left"
    WITHOUT_LOCKS = "Swapped without all your locks, which do not fit"
    WITHOUT_VARIETY = "Swapped, but too few players are left to meet the limits on exposure and repeats"
    ALL_STARTED = "Left unchanged, because every player's game has begun"
    ALREADY_BEST = "Left unchanged, because no new lineup is better"


def swap_entries(contest: Contest, pool: PlayerPool, options: LineupOptions) -> tuple[list[Lineup], list[str]]:
    """A lineup for each of the first `options.count` entries, and notes on those that did not go as asked."""
    entries, deadline = contest.entries[: options.count], time.monotonic() + options.seconds
    solver = pool.solver(DiversityLimits.of(options.min_different, options.max_exposure, len(entries)))
    standing, people = [pool.standing_value(entry) for entry in entries], [listing.person for listing in pool.locked]
    variety_asked = options.min_different > 1 or options.max_exposure < 100

    # Entries with the same started players share one search.
    groups: dict[tuple[tuple[int, int], ...], list[int]] = defaultdict(list)
    for number, entry in enumerate(entries):
        groups[tuple(pool.fixed(entry).items())].append(number)

    swapped: dict[int, Lineup] = {}
    outcomes: dict[int, _Outcome] = {}
    # Those that need a swap go first, in case time runs out.
    for fixed, numbers in sorted(groups.items(), key=lambda group: None not in [standing[at] for at in group[1]]):
        if len(fixed) == len(contest.rules.slots):
            outcomes |= dict.fromkeys(numbers, _Outcome.ALL_STARTED)
            continue
        start, fallback, done = solver.start(people, dict(fixed)), None, 0
        try:
            for number in numbers:
                if (now := time.monotonic()) > deadline:
                    break
                until = min(deadline, now + TIME_SHARE * options.seconds)
                lineup, outcome = solver.next_lineup(start, until), None
                if lineup is None:
                    lineup, outcome = fallback = fallback or _any_lineup(pool.solver(DiversityLimits()), start, until)
                held = standing[number]
                if lineup and held is not None and not variety_asked and pool.value(lineup) <= held + TIE:
                    lineup, outcome = None, _Outcome.ALREADY_BEST
                if lineup:
                    swapped[number] = pool.describe(lineup, dict(fixed))
                if outcome:
                    outcomes[number] = outcome
                done += 1
        except SearchLimitError:
            pass
        outcomes |= dict.fromkeys(numbers[done:], _Outcome.UNFINISHED)

    notes = [
        f"{outcome.value}: {_listed(ids)}."
        for outcome in _Outcome
        if (ids := [entries[number].cells[0] for number in sorted(outcomes) if outcomes[number] is outcome])
    ]
    if len(entries) < len(contest.entries):
        notes.append(f"You asked for {len(entries)} of {len(contest.entries):,} entries; the rest are unchanged.")
    return [swapped.get(number) or pool.describe_kept(entry) for number, entry in enumerate(entries)], notes


def _any_lineup(solver: Solver, start: Start, deadline: float) -> tuple[tuple[int, ...] | None, _Outcome]:
    """The best lineup whatever the other entries hold, and without the locks if it must be."""
    if lineup := solver.next_lineup(start, deadline):
        return lineup, _Outcome.WITHOUT_VARIETY
    lineup = solver.next_lineup(start._replace(locked=()), deadline)
    return lineup, _Outcome.WITHOUT_LOCKS if lineup else _Outcome.STUCK


def _listed(ids: list[str]) -> str:
    more = f" and {len(ids) - ENTRIES_NAMED:,} more" if len(ids) > ENTRIES_NAMED else ""
    return f"{'entry' if len(ids) == 1 else 'entries'} {', '.join(ids[:ENTRIES_NAMED])}{more}"
