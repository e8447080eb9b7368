"""An independent statement of the rules: a check of legality, and SciPy's MILP for the best lineup."""

from collections import Counter

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp


def assert_legal(contest, lineup):
    rules, by_id = contest.rules, {listing.site_id: listing for listing in contest.listings}
    picked = [by_id[seat.id] for seat in lineup.players]
    assert tuple(seat.slot for seat in lineup.players) == rules.slots
    assert all(seat.slot in listing.slots for seat, listing in zip(lineup.players, picked, strict=True))
    assert len({listing.person for listing in picked}) == len(rules.slots)
    assert lineup.salary == sum(listing.salary for listing in picked) <= rules.salary_cap
    teams = Counter(listing.team for listing in picked)
    assert len(teams) >= rules.fewest_teams
    assert max(teams.values()) <= rules.most_from_team
    assert len({listing.game for listing in picked}) >= rules.fewest_games


def best_total(contest, earlier=(), different=1, locked=(), barred=(), fixed=()):
    """None if there is no lineup. `earlier` are lists of listings; `fixed` are (listing, slot) pairs."""
    rules = contest.rules
    room = Counter(rules.slots)
    pairs = [(one, slot) for one in contest.listings if one.name not in barred for slot in one.slots if slot in room]
    pairs += [pair for pair in fixed if pair not in pairs]
    # A flag for each team, game and listing. Only the listings' need be whole numbers: then a best seating is too.
    traits = ("team", "game", "site_id")
    groups = sorted({(trait, getattr(one, trait)) for trait in traits for one, _ in pairs})
    rows = []

    def require(weigh, low=-np.inf, high=np.inf, flags=()):
        rows.append(([weigh(*pair) for pair in pairs] + [dict(flags).get(group, 0) for group in groups], low, high))

    for kind, count in room.items():
        require(lambda one, slot, kind=kind: slot == kind, count, count)
    for name in {one.name for one in contest.listings}:
        require(lambda one, slot, name=name: one.name == name, name in locked, 1)
    for pair in fixed:
        require(lambda *other, pair=pair: other == pair, 1, 1)
    require(lambda one, slot: one.salary / 100, high=rules.salary_cap / 100)
    for trait, label in groups:
        member = lambda one, slot, trait=trait, label=label: getattr(one, trait) == label  # noqa: E731
        require(member, 0, 0 if trait == "site_id" else np.inf, flags={(trait, label): -1})
        if trait == "team":
            require(member, high=rules.most_from_team)
    for trait, fewest in (("team", rules.fewest_teams), ("game", rules.fewest_games)):
        require(lambda one, slot: 0, low=fewest, flags={group: 1 for group in groups if group[0] == trait})
    for lineup in earlier:
        same = {one.site_id if different == 1 else one.name for one in lineup}
        require(lambda one, slot, same=same: one.site_id in same or one.name in same, high=len(rules.slots) - different)

    points = [one.average * rules.multipliers.get(slot, 1) for one, slot in pairs] + [0] * len(groups)
    matrix, low, high = zip(*rows, strict=True)
    result = milp(
        -np.array(points),
        constraints=LinearConstraint(np.array(matrix, dtype=float), low, high),
        integrality=[False] * len(pairs) + [trait == "site_id" for trait, _ in groups],
        bounds=Bounds(0, 1),
        options={"mip_rel_gap": 0, "presolve": False},
    )
    return -result.fun if result.success else None
