"""A small made-up league, written in the release layout. Its players are fictional; only the team codes are real."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

from engine.core.clock import NEW_YORK, season_of
from engine.domain.counts import ATTEMPTS, COUNT, COUNTS, NEWCOMER_RATES, stat_lines
from engine.domain.scoring import STATS
from engine.domain.teams import TEAMS
from engine.sources.releases.reading import (
    BIOS,
    BOX_STATS,
    INJURY_REPORTS,
    PLAY_BY_PLAY,
    PLAYER_BOX,
    SCHEDULE,
    ReleaseFile,
)
from engine.sources.releases.simulated_injuries import injury_reports, injury_spells, shared_among_teammates
from engine.sources.releases.simulated_plays import simulated_plays
from engine.store.files import replacing

SEASONS, ROUNDS, ROUNDS_AHEAD = 3, 30, 8
# The current season alone runs on, so that a fantasy league has weeks to play while there is little to train on.
LATER_ROUNDS = 16
ROLE_MINUTES = np.array([35, 33, 31, 28, 26, 22, 19, 16, 13, 8, 5, 3])
POSITIONS = ("PG", "SF", "C", "SG", "PF", "SG", "PF", "PG", "C", "SF", "SG", "PF")

_FIRST_NAMES = "Abel Bruno Cato Dario Emil Felix Gus Hugo Ivo Jasper Kip Lazlo Milo Nico Otis Pax Quill Remy Sóren Tavi"
_SURNAMES = (
    "Ashgrove Birchall Copperfield Dunmarrow Elderberry Foxglove Greywater Hollowell Ironwood Juniper Kestrel "
    "Larkspur Marlowe Nightingale Oakhurst Pennywhistle Quarrington Ravensworth"
)
_SIZES = {"PG": -1.0, "SG": -0.5, "SF": 0.0, "PF": 0.5, "C": 1.0}
_SIZE_EFFECT = {"fg3a": -0.6, "oreb": 0.8, "dreb": 0.45, "ast": -0.6, "blk": 0.9, "fg2a": 0.2}
_ACCURACY = {"fg2m": 0.53, "fg3m": 0.36, "ftm": 0.78}


@dataclass(frozen=True)
class SimulatedLeague:
    """Three short seasons, the last with games on `today` and for over six weeks after."""

    today: date
    seed: int = 6

    def publish(self, folder: Path, now: datetime) -> None:
        """Write the files as the publisher would have them at `now`."""
        random = np.random.default_rng(self.seed)
        players, rates = _players(random, self.today)
        for years_ago in reversed(range(SEASONS)):
            season = season_of(self.today) - years_ago
            rates = rates * random.lognormal(0, 0.08, (len(players), 1))
            first_day = self.today - timedelta(days=2 * (ROUNDS - ROUNDS_AHEAD) + 364 * years_ago)
            injuries, stretches = np.random.default_rng([self.seed, years_ago]), []
            for rounds in [range(ROUNDS)] + [range(ROUNDS, ROUNDS + LATER_ROUNDS)] * (years_ago == 0):
                games = _schedule(random, season, first_day, rounds)
                box, halves, rosters = _simulate_games(random, injuries, games, players, rates)
                stretches.append(
                    (games, box, simulated_plays(games, box, halves), injury_reports(injuries, rosters, now))
                )
            games, box, plays, reports = (pd.concat(parts, ignore_index=True) for parts in zip(*stretches, strict=True))
            over = games.game_id[pd.to_datetime(games.date) + timedelta(hours=3) <= now]
            files: list[tuple[ReleaseFile, pd.DataFrame]] = [
                (SCHEDULE, _with_results(games, box, plays, over)),
                (PLAYER_BOX, box[box.game_id.isin(over)]),
                (PLAY_BY_PLAY, plays[plays.game_id.isin(over)]),
                (BIOS, players),
                (INJURY_REPORTS, reports),
            ]
            for file, table in files:
                with replacing(folder / file.pattern.format(season)) as draft:
                    table.to_parquet(draft, index=False)


def _players(random: np.random.Generator, today: date) -> tuple[pd.DataFrame, np.ndarray]:
    names = random.permutation([" ".join(name) for name in product(_FIRST_NAMES.split(), _SURNAMES.split())])
    count = len(TEAMS) * len(POSITIONS)
    positions, roles = np.tile(POSITIONS, len(TEAMS)), np.tile(ROLE_MINUTES, len(TEAMS))
    size = np.array([_SIZES[position] for position in positions])
    ages = random.integers(21 * 365, 35 * 365, count).tolist()
    players = pd.DataFrame(
        {
            "athlete_id": np.arange(count) + 1,
            "display_name": names[:count],
            "position_abbreviation": positions,
            "height": np.round(79 + 4 * size),
            "weight": np.round(215 + 30 * size),
            "date_of_birth": [f"{today - timedelta(days=age)}T08:00Z" for age in ages],
        }
    )
    talent = (roles / 19)[:, None] ** 0.3 * random.lognormal(0, 0.15, (count, 1))
    # Better players went earlier, give or take, and the last third were not drafted.
    order = pd.Series(-talent[:, 0] * np.random.default_rng(count).lognormal(0, 0.2, count)).rank(pct=True)
    players["draft_selection"] = np.ceil(90 * order).where(order <= 2 / 3)
    build = np.exp(size[:, None] * [_SIZE_EFFECT.get(name, 0) for name in COUNTS])
    return players, NEWCOMER_RATES * talent * build * random.lognormal(-0.03, 0.2, (count, len(COUNTS)))


def _schedule(random: np.random.Generator, season: int, first_day: date, rounds: range) -> pd.DataFrame:
    """Every team plays once in each two days."""
    rows: list[tuple[int, str, int, int]] = []
    for round_number in rounds:
        for number, (home, away) in enumerate(random.permutation(list(TEAMS)).reshape(-1, 2)):
            day = first_day + timedelta(days=2 * round_number + number % 2)
            tip = datetime(day.year, day.month, day.day, 19 + number % 3, 30, tzinfo=NEW_YORK)
            game_id = season * 1000 + round_number * len(TEAMS) // 2 + number
            rows.append((game_id, f"{pd.Timestamp(tip).tz_convert('UTC'):%Y-%m-%dT%H:%MZ}", home, away))
    games = pd.DataFrame(rows, columns=["game_id", "date", "home_id", "away_id"])
    return games.assign(season=season, season_type=2, type_id=1)


def _simulate_games(
    random: np.random.Generator,
    injuries: np.random.Generator,
    games: pd.DataFrame,
    players: pd.DataFrame,
    rates: np.ndarray,
) -> tuple[pd.DataFrame, np.ndarray, pd.DataFrame]:
    """The box scores, their counts as [half, row, count], and the rosters for `injury_reports`.

    Arrays are [game, side, player, ...]. Injuries have their own generator, and change no team's totals.
    """
    sides = games[["home_id", "away_id"]].to_numpy()
    who = pd.Index(list(TEAMS)).get_indexer(sides.ravel()).reshape(*sides.shape, 1) * len(POSITIONS)
    who = who + np.arange(len(POSITIONS))
    dressed = random.random(who.shape) > 0.06
    wanted = (ROLE_MINUTES + random.normal(0, 4, who.shape)).clip(min=0) * dressed
    minutes = np.round(240 * wanted / wanted.sum(axis=2, keepdims=True)).clip(max=48)
    halves = random.poisson(rates[who] * minutes[..., None] / 2, (2, *who.shape, len(COUNTS)))
    # Teams alternate possessions, so team attempts are fixed: independent Poisson counts would differ far too much.
    for attempts in ATTEMPTS.values():
        shots = rates[who][..., COUNT[attempts]] * minutes
        team_shots = {"fg2a": 27, "fg3a": 17, "fta": 11}[attempts]
        shares = shots / shots.sum(axis=2, keepdims=True)
        halves[..., COUNT[attempts]] = random.multinomial(team_shots, shares, size=(2, *sides.shape))
    quality = (rates[who][..., COUNT["fg2m"]] / NEWCOMER_RATES[COUNT["fg2m"]]) ** 0.12 * np.array([[1.0], [0.98]])
    for makes, attempts in ATTEMPTS.items():
        halves[..., COUNT[makes]] = random.binomial(
            halves[..., COUNT[attempts]], _ACCURACY[makes] * quality.clip(0, 1.2)
        )
    points = stat_lines(minutes, halves.sum(axis=0))[..., STATS.index("pts")].sum(axis=2)
    tied = np.flatnonzero(points[:, 0] == points[:, 1])
    for count in ("ftm", "fta"):
        halves[1, tied, 0, minutes[tied, 0].argmax(axis=1), COUNT[count]] += 1

    spells = injury_spells(injuries, who)
    minutes, halves = shared_among_teammates(injuries, spells != "", minutes, halves)
    dressed &= spells == ""
    rosters = games.loc[games.index.repeat(who[0].size), ["date", "home_id", "away_id"]].reset_index(drop=True)
    rosters = rosters.assign(
        team_id=sides.repeat(len(POSITIONS)),
        name=players.display_name.to_numpy()[who.ravel()],
        dressed=dressed.ravel(),
        spell=spells.ravel(),
    )

    stats = pd.DataFrame(stat_lines(minutes, halves.sum(axis=0))[dressed], columns=STATS)
    margin = (points - points[:, ::-1])[..., None] * minutes / 48
    people = players.iloc[who[dressed]].reset_index(drop=True)
    box = stats.rename(columns={ours: theirs for theirs, ours in BOX_STATS.items()}).where(stats.minutes > 0)
    box = box.assign(
        game_id=np.broadcast_to(games.game_id.to_numpy()[:, None, None], who.shape)[dressed],
        team_id=np.broadcast_to(sides[..., None], who.shape)[dressed],
        athlete_id=people.athlete_id,
        athlete_display_name=people.display_name,
        athlete_position_abbreviation=people.position_abbreviation,
        starter=(dressed.cumsum(axis=2) <= 5)[dressed],
        reason="COACH'S DECISION",
        did_not_play=stats.minutes == 0,
        plus_minus=[f"{value:+.0f}" for value in margin[dressed]],
    )
    return box, halves[:, dressed], rosters


def _with_results(games: pd.DataFrame, box: pd.DataFrame, plays: pd.DataFrame, over: pd.Series) -> pd.DataFrame:
    final = games.game_id.isin(over)
    games = games.assign(
        status_type_completed=final, status_type_name=np.where(final, "STATUS_FINAL", "STATUS_SCHEDULED")
    )
    for side in ("home", "away"):
        keys = pd.MultiIndex.from_frame(games[["game_id", f"{side}_id"]])
        games[f"{side}_score"] = box.groupby(["game_id", "team_id"]).points.sum()[keys].to_numpy(int) * final
        at_half = (
            plays[plays.period_number <= 2].groupby(["game_id", "team_id"]).score_value.sum()[keys].to_numpy() * final
        )
        games[f"{side}_linescores"] = [
            f"[{{'value': {half // 2}}} {{'value': {half - half // 2}}}]" for half in at_half
        ]
    return games
