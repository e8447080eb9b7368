"""/standings: the table, and each team's odds over simulated ends to the season."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from engine.advice.league.all_play import AllPlay, all_play_records
from engine.advice.league.period_draws import SEASONS, PeriodDraws, signs
from engine.advice.valuation.league_forecast import LeagueForecast
from engine.core.errors import InputError
from engine.domain.league import League
from engine.domain.league_calendar import Matchup, Period
from engine.domain.league_rules import Format

_NO_TEAM = -1


@dataclass(frozen=True)
class Standing:
    key: str
    team: str
    wins: int
    losses: int
    ties: int
    # In roto, the standings points so far; otherwise the points scored, which break ties.
    points: float
    # At the end of the regular season: wins with a tie as half, or roto points.
    projected: float
    playoffs: float
    bye: float
    title: float
    # None without past scores.
    all_play: AllPlay | None


@dataclass(frozen=True)
class Standings:
    # In today's order. Teams that we have not been shown are simulated but not listed.
    teams: list[Standing]
    # One where the title goes to first place.
    playoff_places: int


def league_standings(league: LeagueForecast) -> Standings:
    """By Monte Carlo, with a fixed seed so that every member sees one answer."""
    league.forecast.freshness.require_schedule()
    if not league.league.teams:
        raise InputError("This league has no teams yet. Link it or paste its rosters first.")
    random = np.random.default_rng(0)
    draws, teams = PeriodDraws.of(league, random), league.league.teams
    play = _roto if league.rules.format == Format.ROTO else _head_to_head
    points, projected, field, champions = play(league, draws, random)
    byes = field[:, field[0, ::-1] == _NO_TEAM] if league.periods[0].playoff_round == 0 else field[:, :0]
    odds = [np.bincount(one[one != _NO_TEAM], minlength=len(points)) / SEASONS for one in (field, byes, champions)]
    numbers = np.column_stack([points, projected, *odds]).tolist()
    records = all_play_records(league.league)
    rows = [
        Standing(
            team.key,
            team.name,
            team.wins,
            team.losses,
            team.ties,
            so_far,
            final,
            playoffs,
            bye,
            title,
            records.get(team.key),
        )
        for team, (so_far, final, playoffs, bye, title) in zip(teams, numbers, strict=False)
    ]
    rows.sort(key=lambda row: (row.losses - row.wins, -row.points, -row.playoffs, -row.title))
    return Standings(rows, int((field[0] != _NO_TEAM).sum()))


def _roto(league: LeagueForecast, draws: PeriodDraws, random: np.random.Generator) -> tuple[np.ndarray, ...]:
    """As `_head_to_head`. A category gives a team one point, and one more for each rival that it beats."""
    measures, teams = league.measures, len(league.rosters)
    so_far = _with_unseen(
        league.league, [measures.from_score(one.points_for, one.totals) for one in league.league.teams]
    )
    final, luck = so_far + draws.mean.sum(axis=0), draws.luck.sum(axis=0)

    def points(margins: np.ndarray) -> np.ndarray:
        return signs(measures, margins).sum(axis=(-2, -1)) / 2 + len(measures.categories) * (teams + 1) / 2

    finals = points(measures.margins(final[:, None], final).astype(np.float32) + (luck[:, :, None] - luck[:, None]))
    first = (finals + 0.1 * random.random(finals.shape)).argmax(axis=1)[:, None]
    if league.rules.scoring:
        return so_far[:, 0], final[:, 0], first, first
    return points(measures.margins(so_far[:, None], so_far)), finals.mean(axis=0), first, first


def _head_to_head(league: LeagueForecast, draws: PeriodDraws, random: np.random.Generator) -> tuple[np.ndarray, ...]:
    """Points so far and projected wins [team], then the playoff field [season, place] and the champion [season, 1]."""
    points = _with_unseen(league.league, [team.points_for for team in league.league.teams])
    wins, order = _regular_season(league, draws, points, random)
    rounds = [number for number, period in enumerate(league.periods) if period.playoff_round]
    seeds, seasons = order.argsort(axis=1), np.arange(SEASONS)[:, None]
    if league.periods[0].playoff_round and league.periods[0].matchups:
        field = np.tile(_bracket_under_way(league, seeds[0]), (SEASONS, 1))
    else:
        field = np.full((SEASONS, 2 ** len(rounds)), _NO_TEAM)
        places = max(1, min(league.rules.playoff_teams, field.shape[1], order.shape[1]))
        field[:, :places] = order[:, :places]

    # The first place meets the last, and the winner takes the first's place: a bracket that is not reseeded.
    alive, declared = field, [_number(league, one.winner) for one in league.periods[0].matchups if one.winner]
    while (half := alive.shape[1] // 2) > 0:
        period = rounds.pop(0) if len(rounds) > 1 else rounds[0]
        ours, theirs = alive[:, :half], alive[:, ::-1][:, :half]
        lead = draws.leads(period, ours, theirs).sum(axis=-1)
        won = np.where(lead == 0, seeds[seasons, ours] < seeds[seasons, theirs], lead > 0)
        if period == 0:
            won = np.isin(ours, declared) | (won & ~np.isin(theirs, declared))
        alive = np.where((theirs == _NO_TEAM) | (won & (ours != _NO_TEAM)), ours, theirs)
    return points, wins.mean(axis=0), field, alive


def _regular_season(
    league: LeagueForecast, draws: PeriodDraws, points: np.ndarray, random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Final wins [season, team], and the teams in order [season, place].

    Ties go by points scored in a points league, and then by results between the tied teams.
    """
    seasons = np.arange(SEASONS)[:, None]
    records = _with_unseen(league.league, [(team.wins, team.ties, team.losses) for team in league.league.teams])
    wins, played = (np.tile(records @ weights, (SEASONS, 1)) for weights in ([1, 0.5, 0], [1, 1, 1.0]))
    points, between = np.tile(points, (SEASONS, 1)), np.tile(_past_results(league), (SEASONS, 1, 1))
    for number, period in enumerate(league.periods):
        if period.playoff_round:
            continue
        drawn = _pairings(league, period, random)
        leads = draws.leads(number, drawn[..., 0], drawn[..., 1])
        lead = leads.sum(axis=-1)
        each = league.rules.format == Format.EACH_CATEGORY
        lead, games = (lead, leads.shape[-1]) if each else (np.sign(lead), 1)
        for own, other, margin in ((drawn[..., 0], drawn[..., 1], lead), (drawn[..., 1], drawn[..., 0], -lead)):
            # A team may have two matchups in a period.
            np.add.at(wins, (seasons, own), (games + margin.astype(float)) / 2)
            np.add.at(played, (seasons, own), float(games))
            between[seasons, own, other] += margin
            if league.rules.scoring:
                points[seasons, own] += draws.mean[number, own, 0] + draws.luck[number, seasons, own, 0]
    share = wins / played.clip(min=1)
    among_tied = (between * (share[:, :, None] == share[:, None])).sum(axis=-1)
    return wins, np.lexsort((random.random(wins.shape), -among_tied, -points * bool(league.rules.scoring), -share))


def _pairings(league: LeagueForecast, period: Period, random: np.random.Generator) -> np.ndarray:
    """[season, pair, 2]: the schedule's, less those already in the records. Teams that it lacks meet at random."""
    pairs = [_numbers(league, matchup) for matchup in period.matchups if not matchup.official]
    known = np.array([pair for pair in pairs if len(pair) == 2], int).reshape(1, -1, 2)
    listed = [team for matchup in period.matchups for team in _numbers(league, matchup)]
    others = np.tile(np.setdiff1d(np.arange(len(league.rosters)), listed), (SEASONS, 1))
    pair_count = others.shape[1] // 2
    drawn = random.permuted(others, axis=1)[:, : 2 * pair_count].reshape(SEASONS, pair_count, 2)
    return np.concatenate([known.repeat(SEASONS, axis=0), drawn], axis=1)


def _past_results(league: LeagueForecast) -> np.ndarray:
    """[team, rival]: matchups won less those lost."""
    results = np.zeros((len(league.rosters),) * 2, np.float32)
    for matchup in (one for period in league.league.periods if not period.playoff_round for one in period.matchups):
        if matchup.winner and len(matchup.sides) == 2:
            results[_number(league, matchup.winner), _numbers(league, matchup)] += 1
    return results - results.T


def _bracket_under_way(league: LeagueForecast, seeds: np.ndarray) -> np.ndarray:
    """[place]: the host's pairings, each where its seeds would stand in the bracket."""
    pairs = [_numbers(league, matchup) for matchup in league.periods[0].matchups]
    size = max(2 ** (len(league.periods) - 1), 1 << (len(pairs) - 1).bit_length())
    idle = [team for team in seeds.argsort().tolist() if not any(team in pair for pair in pairs)]
    if league.periods[0].playoff_round == 1:
        # Not every host lists a bye.
        missing = min(size - len(pairs), league.rules.playoff_teams - sum(map(len, pairs)))
        pairs += [[team] for team in idle[: max(0, missing)]]

    def place(seed: int) -> int:
        return seed if seed < size else place((1 << seed.bit_length()) - 1 - seed)

    field = np.full(2 * size, _NO_TEAM)
    for at, pair in enumerate(sorted(pairs, key=lambda pair: place(int(seeds[pair].min())))):
        field[[at, -1 - at][: len(pair)]] = pair
    return field


def _with_unseen(league: League, by_team: ArrayLike) -> np.ndarray:
    """A team that we have not been shown is level with the average."""
    known = np.array(by_team, dtype=float)
    return np.concatenate([known, known.mean(axis=0, keepdims=True).repeat(league.unseen_teams, axis=0)])


def _numbers(league: LeagueForecast, matchup: Matchup) -> list[int]:
    return [_number(league, side.team_key) for side in matchup.sides if league.league.team(side.team_key)]


def _number(league: LeagueForecast, key: str) -> int:
    return [team.key for team in league.league.teams].index(key)
