"""Past days from which the rest of a season is learnt: who was signed then, who was out, and what followed."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from engine.domain.counts import counts_of
from engine.domain.injuries import Cause, Status
from engine.features.availability import inferred_rosters
from engine.features.decay import latest_before
from engine.features.form import Form
from engine.features.listings import FACTS, Report
from engine.features.player_form import has_minutes
from engine.features.season_inputs import SignedPlayers
from engine.features.slate import GAME_COLUMNS, slate_games
from engine.store.history import History
from engine.store.tables import REGULAR_SEASON

# In game days. A season with injury reports is worth more checkpoints, as there are few.
EVERY, EVERY_WITH_REPORTS = 20, 10
# One checkpoint in this many is also seen with no news.
WITHOUT_NEWS = 3
# With no roster on file, a player first seen within this many days of opening night is taken as signed by then.
# So is a regular of last season who is first seen later, and one in his prime who is never seen: they were hurt.
FIRST_DAYS, REGULAR_MINUTES, PRIME_AGE = 21, 20, 31
# In place of a Report, for a season in which whoever missed his team's latest game is taken as Out, with no reason.
ABSENCES_ONLY = (Report.NONE + Report.ESPN) / 2
_SIDE = ["game_id", "team_id"]


@dataclass(frozen=True)
class Checkpoints:
    # Every checkpoint's players. The slate also has `side`, the row in `sides` of his team's next game.
    signed: SignedPlayers
    # The same for some checkpoints as the bot sees them with no news.
    signed_without_news: SignedPlayers
    # Each side of each regular-season game, by season, team and day, with the team's `games_left` counting that one,
    # and how many of those are `finished`.
    sides: pd.DataFrame
    # The regular seasons' box scores.
    box: pd.DataFrame

    @classmethod
    def of(cls, history: History, form: Form) -> Self:
        sides = slate_games(history.games[history.games.season_type == REGULAR_SEASON])[GAME_COLUMNS]
        sides = sides.sort_values(["season", "team_id", "day"], ignore_index=True)
        to_come = sides.assign(games_left=1, finished=sides.game_id.isin(history.box.game_id))[::-1]
        sides = sides.join(to_come.groupby(["season", "team_id"])[["games_left", "finished"]].cumsum())
        regular = history.box.season_type == REGULAR_SEASON
        box = history.box[regular].assign(hurt=form.players.hurt_last > 0).reset_index(drop=True)

        games = _next_games(sides, history.listings)
        reported = pd.MultiIndex.from_frame(games[["latest_game", "team_id"]]).isin(
            pd.MultiIndex.from_frame(history.listings[_SIDE])
        )
        slate = pd.concat([_listed(games[reported], history.listings), _unlisted(games[~reported], box, form)])
        slate = slate.sort_values("latest_day").drop_duplicates(["checkpoint", "athlete_id"], keep="last")
        without_news = inferred_rosters(form, games[games.opening | (games.checkpoint % WITHOUT_NEWS == 0)])
        without_news = without_news.assign(report=Report.NONE, **dict.fromkeys(FACTS))
        return cls(SignedPlayers.of(form, slate), SignedPlayers.of(form, without_news), sides, box)

    def later_games(self, signed: SignedPlayers, rows: np.ndarray, games_ahead: np.ndarray) -> pd.DataFrame:
        """As `games_ahead_inputs` takes them, with each one's `day`. `rows` and `games_ahead` are [game]."""
        slate = signed.slate
        later = self.sides[["day", "rest", "plays_tomorrow"]].iloc[slate.side.to_numpy()[rows] + games_ahead]
        later = later.reset_index(drop=True).assign(row=rows, games_ahead=games_ahead)
        return later.assign(days_ahead=(later.day - slate.day.to_numpy()[rows]).dt.days)

    def played(self, signed: SignedPlayers, later: pd.DataFrame) -> np.ndarray:
        """[row of `later`]: whether he played in that game or, if he had moved, in his new team's latest."""
        slate, tomorrow = signed.slate[["athlete_id", "season"]].iloc[later.row], later.day + pd.Timedelta(days=1)
        box = self.box[["athlete_id", "day", "season", "team_id", "played"]].rename(columns={"athlete_id": "owner"})
        last = latest_before(box, slate.athlete_id.set_axis(later.index), tomorrow)
        teams = box[["team_id", "day"]].drop_duplicates(ignore_index=True).rename(columns={"team_id": "owner"})
        latest_game = latest_before(teams, last.team_id.fillna(0), tomorrow)
        return (last.played.eq(True) & (last.day == latest_game.day) & (last.season == slate.season.array)).to_numpy()

    def totals(self, games_ahead: np.ndarray) -> np.ndarray:
        """[signed player, span, games + minutes + counts] between his team's games numbered `games_ahead` [span].

        The last span runs to the end of the season. Games for any team count.
        """
        box = self.box[has_minutes(self.box)].reset_index(drop=True)
        values = pd.DataFrame(np.column_stack([np.ones(len(box)), box.minutes, counts_of(box)]), dtype=np.float32)
        running = values.groupby(box.athlete_id).cumsum().assign(owner=box.athlete_id, day=box.day)
        slate, before = self.signed.slate, []
        for ahead in (*games_ahead, np.iinfo(np.int16).max):
            day = self.sides.day.iloc[slate.side + np.minimum(ahead, slate.games_left - 1)].set_axis(slate.index)
            day += pd.to_timedelta((ahead >= slate.games_left).astype(int), "D")
            before.append(latest_before(running, slate.athlete_id, day)[values.columns].fillna(0).to_numpy(np.float32))
        return np.diff(np.stack(before, axis=1), axis=1)


def _next_games(sides: pd.DataFrame, listings: pd.DataFrame) -> pd.DataFrame:
    """Each team's next game at each `checkpoint`, and the `latest_game` up to that day, whose roster was known."""
    played = sides[sides.finished > 0].assign(side=lambda rows: rows.index)
    parts: list[pd.DataFrame] = []
    seasons = sorted(set(played.season))
    # In the first stored season every veteran looks like a newcomer, so it is used only for want of others.
    for season in seasons[1:] if len(seasons) > 2 else seasons:
        games = played[played.season == season]
        days = games.day.drop_duplicates().sort_values().tolist()
        every = EVERY_WITH_REPORTS if (listings.season == season).any() or len(seasons) <= 2 else EVERY
        # The offset varies, so that the seasons together cover every stage.
        later = days[3 + 7 * season % (every - 2) :: every]
        for day in later if season == seasons[0] and later else [days[0], *later]:
            coming = games[games.day >= day].drop_duplicates("team_id")
            latest = pd.concat([coming, games[games.day <= day]]).drop_duplicates("team_id", keep="last")
            latest = latest[[*_SIDE, "day"]].rename(columns={"game_id": "latest_game", "day": "latest_day"})
            parts.append(coming.merge(latest).assign(checkpoint=len(parts), opening=day == days[0]))
    return pd.concat(parts, ignore_index=True).drop_duplicates(_SIDE)


def _listed(games: pd.DataFrame, listings: pd.DataFrame) -> pd.DataFrame:
    """Rosters and statuses from the reports. Half of the teams are cut to what ESPN lists, which has no G League."""
    listings = listings[[*_SIDE, "athlete_id", *FACTS]].rename(columns={"game_id": "latest_game"})
    slate = games.merge(listings.astype(dict.fromkeys(FACTS, object)))
    on_espn = (slate.checkpoint + slate.team_id) % 2 == 0
    slate.loc[on_espn & (slate.cause == Cause.G_LEAGUE), list(FACTS)] = None
    # ESPN often gives no reason, which must not be taken for good health.
    slate.loc[on_espn & ((slate.checkpoint + slate.athlete_id) % 3 == 0), ["cause", "kind", "region"]] = None
    return slate.assign(report=np.where(on_espn, Report.ESPN, Report.OFFICIAL))


def _unlisted(games: pd.DataFrame, box: pd.DataFrame, form: Form) -> pd.DataFrame:
    """Rosters and absences from box scores. A player stays with his team until he is seen on another."""
    seen = pd.concat([_opening_rosters(box, form), box[["athlete_id", "season", "team_id", "day", "hurt"]]])
    seen = seen.sort_values("day", kind="stable", ignore_index=True)
    slate = games.merge(seen[["athlete_id", "season", "team_id"]].drop_duplicates())
    tomorrow = slate.latest_day + pd.Timedelta(days=1)
    last = latest_before(seen.rename(columns={"athlete_id": "owner"}), slate.athlete_id, tomorrow)
    out = (last.day < slate.latest_day) | last.hurt.eq(True)
    slate = slate.assign(status=out.map({True: Status.OUT.value}), report=ABSENCES_ONLY)
    return slate[(last.team_id == slate.team_id) & (last.season == slate.season)]


def _opening_rosters(box: pd.DataFrame, form: Form) -> pd.DataFrame:
    """Who was probably signed on the eve of each season, as rows like the box scores'."""
    keys, eve = ["athlete_id", "season"], box.groupby("season").day.min() - pd.Timedelta(days=1)
    first, last = (box.drop_duplicates(keys, keep=keep)[[*keys, "team_id", "day"]] for keep in ("first", "last"))
    never_seen = last.assign(season=last.season + 1, day=pd.NaT)
    rows = pd.concat([first, never_seen[never_seen.season.isin(eve.index)]]).drop_duplicates(keys, ignore_index=True)
    first_day, rows["day"] = pd.to_datetime(rows.day), rows.season.map(eve)
    before = latest_before(form.careers, rows.athlete_id, rows.day)
    age = (rows.day - rows.athlete_id.map(form.bios.set_index("athlete_id").born)).dt.days / 365.25
    hurt = (before.minutes >= REGULAR_MINUTES) & (first_day.notna() | (age < PRIME_AGE))
    return rows[hurt | ((first_day - rows.day).dt.days <= FIRST_DAYS)].assign(hurt=True)
