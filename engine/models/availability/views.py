"""Past games as a forecast might have seen them, so that one model learns every state that the news can be in."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from engine.domain.injuries import Injury
from engine.domain.news import News
from engine.features.availability import inferred_rosters
from engine.features.form import Form
from engine.features.listings import FACTS, Report, listed_facts
from engine.features.slate import GAME_COLUMNS
from engine.sources.past_news import as_espn_shows

# The latest games that are learnt from: about three seasons.
GAMES = 3700
# With fewer reported games than this, reports are not learnt from.
FEWEST_REPORTED = 100


class View(NamedTuple):
    report: Report
    on_roster: bool
    # The share of games that are seen in this way.
    share: float


VIEWS = (
    View(Report.OFFICIAL, on_roster=True, share=1),
    View(Report.ESPN, on_roster=True, share=1),
    View(Report.NONE, on_roster=True, share=0.2),
    View(Report.NONE, on_roster=False, share=0.3),
)
WITHOUT_REPORTS = (View(Report.NONE, on_roster=False, share=1),)


def past_views(listings: pd.DataFrame, form: Form, dressed: pd.DataFrame) -> pd.DataFrame:
    """A slate for `next_game_inputs`, with each game of `dressed` in several views, each under its own `game_id`.

    `dressed` is a past slate with `availability` in hindsight, and `available` is whether he dressed fit to play.
    """
    games = dressed[GAME_COLUMNS].drop_duplicates(["game_id", "team_id"])
    reported = games[games.game_id.isin(listings.game_id[listings.status.notna()])]
    views, games = (VIEWS, reported) if reported.game_id.nunique() >= FEWEST_REPORTED else (WITHOUT_REPORTS, games)
    ids, parts = games.game_id.unique()[-GAMES:], []
    for number, view in enumerate(views):
        chosen = ids[np.random.default_rng(number).random(len(ids)) < view.share]
        slate = _seen(view, games[games.game_id.isin(chosen)], listings, form)
        slate = slate.merge(dressed[["game_id", "team_id", "athlete_id", "availability"]], how="left")
        parts.append(slate.assign(game_id=slate.game_id * len(views) + number, available=slate.pop("availability") > 0))
    return pd.concat(parts, ignore_index=True)


def _seen(view: View, games: pd.DataFrame, listings: pd.DataFrame, form: Form) -> pd.DataFrame:
    listings = listings[["game_id", "team_id", "athlete_id", "reported", *FACTS]]
    slate = games.merge(listings) if view.on_roster else inferred_rosters(form, games).merge(listings, how="left")
    filed = slate.pop("reported").eq(True).groupby([slate.game_id, slate.team_id]).transform("any")
    report = np.where(filed, view.report, Report.NONE)
    listed = slate[list(FACTS)][slate.status.notna() & (report != Report.NONE)].astype(object)
    rows = zip(listed.index, listed.where(listed.notna(), None).to_dict("records"), strict=True)
    news = News(injuries={row: Injury(**facts) for row, facts in rows}, official=True)
    injuries = (as_espn_shows(news, seed=0) if view.report == Report.ESPN else news).injuries
    return slate.assign(**listed_facts(slate.index.to_series(), injuries), report=report, on_roster=view.on_roster)
