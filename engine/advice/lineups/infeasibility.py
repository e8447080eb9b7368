"""Explains which constraint makes a lineup infeasible."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from engine.domain.contest import Listing
from engine.domain.contest_rules import ContestRules
from engine.domain.slots import fill_slots


def counted_infeasibility(rules: ContestRules, pool: Sequence[Listing], locked: Sequence[Listing]) -> str | None:
    """A violated constraint that simple counts reveal, or None. The search would be slow to prove the same.

    `locked` has one listing per person.
    """
    size = len(rules.slots)
    teams = Counter(team for _, team in {listing.person for listing in pool})
    if len(locked) > size:
        return f"you locked {len(locked)} players, and a lineup has {size}"
    if teams.total() < size:
        return f"only {teams.total()} players can be picked, and a lineup has {size}"
    locked_teams = Counter(listing.team for listing in locked)
    for team, players in locked_teams.items():
        if players > rules.most_from_team:
            return (
                f"{rules.name} allows {rules.most_from_team} players from a team, and you locked {players} from {team}"
            )
    for trait, fewest in (("game", rules.fewest_games), ("team", rules.fewest_teams)):
        listed, held = ({getattr(listing, trait) for listing in group} for group in (pool, locked))
        if min(len(listed), len(held) + size - len(locked)) < fewest:
            return f"{rules.name} needs players from at least {fewest} {trait}s"
    if sum(min(players, rules.most_from_team) for players in teams.values()) < size:
        return f"{rules.name} allows only {rules.most_from_team} players from a team"
    return None


def infeasibility(rules: ContestRules, pool: Sequence[Listing], locked: Sequence[Listing]) -> str:
    """The constraint to blame after the search has found no lineup, judged from the cheapest assignment to slots."""
    held = np.array([listing.person in {one.person for one in locked} for listing in pool])
    eligible = np.array([[slot in listing.slots for slot in rules.slots] for listing in pool])
    salaries = np.array([listing.salary for listing in pool])
    # Filling every slot comes first, then including the locked players, then the lowest salary.
    cheapest = fill_slots((1e9 + 1e7 * held - salaries)[:, None], eligible)
    if empty := sorted(set(range(len(rules.slots))) - {slot for _, slot in cheapest}):
        return f"nobody who can be picked is left for the {rules.slots[empty[0]]} slot"
    if held[[player for player, _ in cheapest]].sum() < len(locked):
        return "the locked players' positions do not fit the slots together"
    if (cost := sum(salaries[player] for player, _ in cheapest)) > rules.salary_cap or rules.multipliers:
        return f"the ${rules.salary_cap:,} salary cap" + (
            "" if rules.multipliers else f" (the cheapest lineup costs ${cost:,})"
        )
    return f"the salary cap together with the team and game rules of {rules.name}"
