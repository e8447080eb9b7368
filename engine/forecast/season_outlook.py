"""Every signed player's chance to play and stat line in each of his team's games ahead, by the season's models."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from engine.domain.counts import FANTASY_WEIGHTS
from engine.domain.injuries import Status
from engine.domain.news import News
from engine.features.season_inputs import WINDOWS, SignedPlayers, games_ahead_inputs, level_inputs, with_return_date
from engine.forecast.rosters import rostered, with_listings, with_newcomers
from engine.forecast.schedule import next_games
from engine.models.season.market import chance_with_opinion, games_opinion, level_opinion, lines_with_opinion
from engine.models.snapshot import Snapshot
from engine.store.tables import REGULAR_SEASON

# A team with no regular-season games scheduled is judged over a whole season of ordinary ones.
SEASON_GAMES, ORDINARY_REST = 82, 2
MAJOR_TEAR_HEALS = np.timedelta64(240, "D")


@dataclass(frozen=True)
class SeasonOutlook:
    """Arrays are [player, game ahead], the first being his team's next. They may run on past its last game."""

    # [player]
    athlete_ids: pd.Index
    # Which of the games are on his team's schedule.
    scheduled: np.ndarray
    chance: np.ndarray
    # [player, game ahead, stat], if he plays.
    stat_lines: np.ndarray
    # [player, stat]: a game, over those that he is likely to play.
    mean_lines: np.ndarray
    # [player]: the standard deviation of his true level, as a share of it.
    level_std: np.ndarray


def season_outlook(snapshot: Snapshot, news: News, coming: pd.DataFrame) -> SeasonOutlook:
    """`coming` is from `coming_games`."""
    signed = _signed(snapshot, news, coming)
    slate, later = signed.slate, _later_games(signed.slate, coming)
    shape = (len(slate), later.games_ahead.max() + 1)
    cells = later.row.to_numpy(), later.games_ahead.to_numpy()
    chance, scheduled, counted = np.zeros(shape), np.zeros(shape, bool), np.zeros(shape, bool)
    chance[cells], scheduled[cells], counted[cells] = _chances(snapshot, news, signed, later), later.scheduled, True

    # [game ahead, window]
    in_window = np.searchsorted(WINDOWS, np.arange(shape[1]), "right")[:, None] - 1 == np.arange(len(WINDOWS))
    games, plays = counted @ in_window.astype(float), chance @ in_window
    middles = np.minimum(WINDOWS + (games - 1) // 2, counted.sum(axis=1, keepdims=True) - 1)
    inputs = [level_inputs(signed, *window) for window in zip(middles.T, (plays / games.clip(min=1)).T, strict=True)]
    levels = [snapshot.season_model.predict(slate, window) for window in inputs]
    minutes, counts = (np.stack(part, axis=1) for part in zip(*levels, strict=True))
    # One who will not play again still has a line: that of the games that he misses.
    weight = plays + 1e-3 * games
    weight = (weight / weight.sum(axis=1, keepdims=True)).astype(np.float32)
    mean_counts = np.vecmat(weight, counts)

    adp = slate[["season", "athlete_id"]].merge(snapshot.adp, how="left").adp.to_numpy(float)
    share = plays.sum(axis=1) / games.sum(axis=1)
    of_level = level_opinion(adp, mean_counts, share, signed.inputs.games_this_season.to_numpy())
    of_games = games_opinion(adp, mean_counts, share, signed.inputs.team_season_games.to_numpy())
    lines = lines_with_opinion(minutes, counts, of_level)
    return SeasonOutlook(
        pd.Index(slate.athlete_id),
        scheduled,
        chance_with_opinion(chance, of_games),
        lines[:, in_window.argmax(axis=1)],
        np.vecmat(weight, lines),
        snapshot.season_model.level_std(inputs[0], mean_counts @ FANTASY_WEIGHTS),
    )


def _signed(snapshot: Snapshot, news: News, coming: pd.DataFrame) -> SignedPlayers:
    form = with_newcomers(snapshot.form, news)
    slate = rostered(form, next_games(snapshot, coming).query("is_next"), news).drop_duplicates("athlete_id")
    left = coming.team_id[coming.season_type == REGULAR_SEASON].value_counts()
    return SignedPlayers.of(
        form, with_listings(slate, news).assign(games_left=slate.team_id.map(left).fillna(SEASON_GAMES))
    )


def _later_games(slate: pd.DataFrame, coming: pd.DataFrame) -> pd.DataFrame:
    """As `games_ahead_inputs` takes them, with each one's `day` and whether it is `scheduled`."""
    games = coming[["team_id", "day", "rest", "plays_tomorrow"]].assign(scheduled=True)
    idle = slate.loc[~slate.team_id.isin(coming.team_id), ["team_id", "day"]].drop_duplicates()
    if len(idle):
        idle = idle.loc[idle.index.repeat(SEASON_GAMES)].reset_index(drop=True)
        idle["day"] += pd.to_timedelta(ORDINARY_REST * idle.groupby("team_id").cumcount(), "D")
        games = pd.concat([games, idle.assign(rest=ORDINARY_REST, plays_tomorrow=0, scheduled=False)])
    by_team = games.groupby("team_id")
    games = games.assign(games_ahead=by_team.cumcount(), days_ahead=(games.day - by_team.day.transform("min")).dt.days)
    return slate[["athlete_id", "team_id"]].reset_index(names="row").merge(games)


def _chances(snapshot: Snapshot, news: News, signed: SignedPlayers, later: pd.DataFrame) -> np.ndarray:
    """[row of `later`]: the model's chances, with the facts that history lacks or has too few of."""
    out = {who: injury for who, injury in news.injuries.items() if injury.status == Status.OUT}
    back_on = pd.to_datetime(
        later.athlete_id.map({who: hurt.back_on.date() for who, hurt in out.items() if hurt.back_on})
    )
    too_early = later.day < back_on
    inputs = with_return_date(games_ahead_inputs(signed, later), too_early.groupby(later.row).transform("sum"))
    done = later.athlete_id.isin([who for who, injury in news.injuries.items() if injury.out_for_season])
    torn = later.athlete_id.isin([who for who, injury in out.items() if injury.major_tear])
    healing = torn & (later.day < signed.form.played_on.to_numpy()[later.row] + MAJOR_TEAR_HEALS)
    chance = snapshot.games_ahead_model.predict(later, inputs)
    return np.where(too_early | healing | (done & later.scheduled), 0, chance)
