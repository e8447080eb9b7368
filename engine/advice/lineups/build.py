"""/lineup: a salary file and a member's options in, lineups out."""

import time
from datetime import datetime

from engine.advice.lineups.infeasibility import counted_infeasibility, infeasibility
from engine.advice.lineups.lineup import MOST_LINEUPS, LineupOptions, Lineups
from engine.advice.lineups.player_pool import PlayerPool
from engine.advice.lineups.slate_projections import SlateProjections
from engine.advice.lineups.solver import DiversityLimits, OutOfTimeError
from engine.core.clock import slate_day
from engine.core.errors import InputError
from engine.domain.contest import Contest
from engine.domain.contest_rules import ContestRules


def build_lineups(
    contest: Contest, projections: SlateProjections | None, options: LineupOptions, now: datetime
) -> Lineups:
    """With no `projections`, the file's own averages are the projections."""
    _check(contest.rules, projections, options)
    pool = PlayerPool(contest, projections, options, now)
    swapping = any(listing and pool.has_started(listing) for entry in contest.entries for listing in entry.lineup)
    wanted = options.count or min(MOST_LINEUPS, len(contest.entries)) or 1
    fixed = [pool.fixed(entry) for entry in contest.entries[: options.count]] if swapping else [{}] * wanted
    if not swapping and (cause := counted_infeasibility(contest.rules, pool.available, pool.locked)):
        raise InputError(f"No lineup is possible: {cause}.{pool.left_out()}")

    notes, began = _date_note(contest, now, projected=projections is not None), time.monotonic()
    variety = DiversityLimits(options.min_different, max(1, int(options.max_exposure * len(fixed) / 100 + 1e-9)))
    solver, people = pool.solver(variety, began + options.seconds), [listing.person for listing in pool.locked]
    found: list[tuple[int, ...]] = []
    try:
        for number, held in enumerate(fixed):
            lineup = solver.next_lineup(starts := solver.starts(people, held))
            if lineup is None and swapping:
                # An entry must be filled, even if it cannot differ or take the locks.
                lenient = pool.solver(DiversityLimits(), began + options.seconds)
                lineup = lenient.next_lineup(starts) or lenient.next_lineup(lenient.starts((), held))
                if lineup is None:
                    raise InputError(
                        f"Entry {contest.entries[number].cells[0]} cannot be completed within the salary cap and slots."
                    )
                notes.append(
                    f"Entry {contest.entries[number].cells[0]} could not meet every wish around its locked players."
                )
            if lineup is None:
                break
            found.append(lineup)
    except OutOfTimeError:
        if not found:
            raise InputError(
                f"No lineup was found in {options.seconds:g} seconds. Try fewer locks or exclusions."
            ) from None
        notes.append(f"Stopped at the {options.seconds:g}-second limit with {len(found)} of {len(fixed)} lineups.")
    else:
        if not found:
            raise InputError(
                f"No lineup is possible: {infeasibility(contest.rules, pool.available, pool.locked)}.{pool.left_out()}"
            )
        if len(found) < len(fixed):
            notes.append(f"Only {len(found)} of {len(fixed)} lineups exist under {_binding_options(options)}.")
    seconds = time.monotonic() - began
    if swapping:
        notes.append("Late swap: players whose games have begun stay where they are.")
    elif len(found) < len(contest.entries):
        notes.append(f"The file's {len(contest.entries)} entries take these {len(found)} in turn.")
    lineups = [pool.describe(lineup, held) for lineup, held in zip(found, fixed, strict=False)]
    return Lineups(contest.rules.name, lineups, pool.unmatched, notes, swapping, seconds)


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


def _date_note(contest: Contest, now: datetime, *, projected: bool) -> list[str]:
    if contest.day in (None, today := slate_day(now)):
        return []
    stale = (
        " The projections are for each player's next game." if projected and contest.day and contest.day < today else ""
    )
    return [f"This slate is for {contest.day}, not today ({today}).{stale}"]
