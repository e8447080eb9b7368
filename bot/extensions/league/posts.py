"""A league's weekly recap, and the warning that a starter is ruled out."""

from collections.abc import Iterator
from datetime import date, timedelta

from sqlalchemy.orm import Session

from bot.app.post_times import post_time_has_come
from bot.app.state import post_claims
from bot.app.state.league_notes import read_note, write_note
from bot.app.state.schema import LeagueLink
from bot.cards.words import freshness_note
from bot.chat.posts import DuePost, PostRound
from bot.extensions.league.leagues import Leagues
from bot.extensions.league.past_lineups import lineups_seen_at, lineups_since
from bot.extensions.league.post_cards import starter_out_card
from bot.extensions.league.post_targets import Target, for_each_league, targets_of
from bot.extensions.league.recap_cards import PastOdds, weekly_card
from engine.advice.league.past_period import last_tip
from engine.advice.league.weekly_review import Weekly, weekly_review
from engine.advice.valuation.league_forecast import LeagueForecast
from engine.core.clock import night_of
from engine.domain.injuries import Status
from engine.domain.league import League
from engine.domain.league_calendar import calendar_week
from engine.forecast.current import Forecast

WEEKLY, STARTERS = "weekly", "starters"
# A weekly post that missed Monday may still come on Tuesday.
WEEKLY_GRACE = timedelta(days=1)
WARNING_WINDOW = timedelta(hours=4)
_ODDS = "title odds"


def due_weekly(leagues: Leagues, post_round: PostRound) -> list[DuePost]:
    _read_final_lineups(leagues, post_round)
    forecast, monday = post_round.forecast, calendar_week(post_round.forecast.today)[0]
    if forecast.today - monday > WEEKLY_GRACE:
        return []
    key = f"weekly:{monday}"

    def posts(target: Target, league: League) -> Iterator[DuePost]:
        # The second Monday of a two-week matchup has no recap to give.
        just_ended = league.finished and league.period.last_day >= monday - timedelta(weeks=1)
        if not league.teams or not (just_ended or league.period.first_day == monday):
            return
        ahead = LeagueForecast(forecast, league)
        if just_ended or ahead.table.scheduled[:, ahead.table.turns(0)].any():
            with post_round.database.session() as session:
                lineups = lineups_since(session, target.link)
            weekly = weekly_review(ahead, lineups)
            with post_round.database.session() as session:
                before = _exchange_odds(session, target.link, weekly, monday, forecast)
            yield target.post(key, weekly_card(weekly, ahead, before))

    servers = [server for server in post_round.wanting(WEEKLY) if post_time_has_come(server, forecast.now)]
    targets = targets_of(post_round, servers)
    with post_round.database.session() as session:
        taken = post_claims.unavailable(session, {target.key(key) for target in targets}, forecast.now)
    unsent = [target for target in targets if (target.server.guild_id, target.key(key)) not in taken]
    return for_each_league(leagues, post_round, unsent, posts)


def due_starter_warnings(leagues: Leagues, post_round: PostRound) -> list[DuePost]:
    forecast, projections = post_round.forecast, post_round.forecast.projections
    out = {
        athlete_id: (injury, tip.to_pydatetime())
        for athlete_id, injury in forecast.news.injuries.items()
        if injury.status == Status.OUT and athlete_id in projections.row_of
        if forecast.now < (tip := projections.rows[projections.row_of[athlete_id]].tip) <= forecast.now + WARNING_WINDOW
    }

    def posts(target: Target, league: League) -> Iterator[DuePost]:
        for team in league.teams if not (league.trouble or league.finished) else ():
            for spot in team.roster:
                if spot.starting and spot.athlete_id in out:
                    card = starter_out_card(
                        team.name, spot.name, *out[spot.athlete_id], freshness_note(forecast.freshness)
                    )
                    # Once a week for each, so that an abandoned team does not flood the channel.
                    yield target.post(f"starter:{spot.athlete_id}:{league.period.first_day}", card)

    targets = targets_of(post_round, post_round.wanting(STARTERS)) if out else []
    return for_each_league(leagues, post_round, targets, posts)


def _read_final_lineups(leagues: Leagues, post_round: PostRound) -> None:
    """Once a night, after the last tip-off, when no lineup can change any more."""
    night = night_of(post_round.forecast.now)
    if (tip := last_tip(post_round.forecast, night)) is None or post_round.forecast.now < tip:
        return
    hosted = [target for target in targets_of(post_round, post_round.wanting(WEEKLY)) if target.link.hosted]
    with post_round.database.session() as session:
        unread = [one for one in hosted if not (seen := lineups_seen_at(session, one.link, night)) or seen < tip]
    for_each_league(leagues, post_round, unread, lambda target, league: ())


def _exchange_odds(
    session: Session, link: LeagueLink, weekly: Weekly, monday: date, forecast: Forecast
) -> PastOdds | None:
    """Stores this Monday's title odds, and gives those of the recap before."""
    stored = note.value if (note := read_note(session, link, _ODDS)) else {}
    last = max((day for day in stored if day < str(monday)), default=None)
    odds = {str(monday): {one.key: one.title for one in weekly.power}}
    write_note(session, link, _ODDS, odds | ({last: stored[last]} if last else {}), forecast.now)
    return PastOdds(date.fromisoformat(last), stored[last]) if last else None
