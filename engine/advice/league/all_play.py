"""The all-play record: how each team would have done against every other, in every finished period."""

from dataclasses import dataclass

import numpy as np

from engine.advice.league.period_draws import signs
from engine.advice.valuation.measures import Measures
from engine.domain.league import League
from engine.domain.league_calendar import Matchup
from engine.domain.league_rules import Format

# With fewer scores than this in a period, all-play is only the matchup itself.
FEWEST_TEAMS = 3


@dataclass(frozen=True)
class AllPlay:
    # As the standings count them: in an each-category league, categories.
    wins: int
    losses: int
    ties: int
    # Wins in those periods' matchups, less what each period's all-play rate would give. A tie is half a win.
    luck: float
    periods: int


def all_play_records(league: League) -> dict[str, AllPlay]:
    """By team's key, over the regular season's finished periods. Empty if none of them has final scores."""
    measures, each = Measures.of(league.rules), league.rules.format == Format.EACH_CATEGORY
    finished = league.periods if league.finished else league.periods[: league.period_number]
    tallies: dict[str, list[np.ndarray]] = {}
    for period in finished:
        matchups = [one for one in period.matchups if not period.playoff_round and _has_final_score(league, one)]
        totals = {
            side.team_key: measures.from_score(side.points, side.totals) for one in matchups for side in one.sides
        }
        if len(totals) < FEWEST_TEAMS:
            continue
        keys, scores = list(totals), np.array(list(totals.values()))
        # [team, rival, result]
        results = signs(measures, measures.margins(scores[:, None], scores))
        results = results if each else np.sign(results.sum(axis=-1, keepdims=True))
        for place, key in enumerate(keys):
            against_all = np.delete(results[place], place, axis=0)
            luck = 0.0
            for matchup in matchups:
                pair = [side.team_key for side in matchup.sides]
                if key in pair and len(pair) == 2:
                    result = results[place, keys.index(pair[pair[0] == key])].sum()
                    if matchup.winner and not each:
                        # The host may have broken a tie.
                        result = 1 if matchup.winner == key else -1
                    luck += (result - against_all.sum(axis=-1).mean()) / 2
            record = [(against_all == sign).sum() for sign in (1, -1, 0)]
            tallies.setdefault(key, []).append(np.array([*record, luck]))
    sums = {key: np.sum(periods, axis=0).tolist() for key, periods in tallies.items()}
    return {
        key: AllPlay(int(wins), int(losses), int(ties), luck, len(tallies[key]))
        for key, (wins, losses, ties, luck) in sums.items()
    }


def _has_final_score(league: League, matchup: Matchup) -> bool:
    """A page may have been pasted in the middle of its period, so its score counts only with a declared result."""
    final = matchup.official or not any(team.pasted_at for team in league.teams)
    shown = all(side.points if league.rules.scoring else any(side.totals.values()) for side in matchup.sides)
    return matchup.scored and final and shown
