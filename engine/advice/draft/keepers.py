"""Whom to keep."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from engine.advice.draft.answers import Keeper
from engine.advice.draft.board import Board
from engine.advice.league.preferences import NO_PREFERENCES, Preferences
from engine.core.errors import InputError
from engine.domain.draft import DraftKind
from engine.domain.league import FantasyTeam, League
from engine.forecast.current import Forecast


def best_keepers(
    forecast: Forecast,
    league: League,
    team: FantasyTeam,
    costs: Mapping[int, int],
    preferences: Preferences = NO_PREFERENCES,
) -> list[Keeper]:
    """The team's roster and anyone else in `costs`, best first. A cost is a round, or in an auction a price."""
    board = Board(forecast, league, preferences)
    auction, teams = board.draft.kind == DraftKind.AUCTION, len(board.keys)
    least, most = (0, board.draft.budget) if auction else (1, max(board.rounds, board.rules.roster_size))
    if any(not least <= cost <= most for cost in costs.values()):
        raise InputError(f"A keeper's {'price' if auction else 'round'} must be from {least} to {most}.")
    by_pick, keepers = np.sort(board.dollars)[::-1], []
    for athlete_id in dict.fromkeys([*(spot.athlete_id or 0 for spot in team.roster), *costs]):
        if (row := board.league.row_of.get(athlete_id)) is None:
            continue
        cost, player, dollars = costs.get(athlete_id), board.draftee(row), board.dollars[row]
        if auction or cost is None:
            given_up = float(1 if cost is None else cost)
        else:
            given_up = np.interp((cost - 0.5) * teams, np.arange(len(by_pick)) + 0.5, by_pick)
        worth = round(dollars) if auction else (player.rank - 1) // teams + 1
        keepers.append(Keeper(player, False, cost, worth, float(dollars - given_up)))
    keepers.sort(key=lambda one: (one.player.athlete_id not in preferences.keep, -one.gain, one.player.rank))
    allowed = board.rules.keepers or board.rules.roster_size
    return [
        replace(one, keep=place < allowed and (one.gain > 0 or one.player.athlete_id in preferences.keep))
        for place, one in enumerate(keepers)
    ]
