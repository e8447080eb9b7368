"""Works out each minute which members are due a direct message."""

import logging
import threading
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy.orm import Session

from bot.app.state import subscriptions
from bot.app.state.leagues import Place
from bot.app.state.schema import LeagueLink, Manager, Server, Subscription
from bot.app.state.subscriptions import Recipient
from bot.chat.embeds import Reply
from bot.chat.posts import DuePost, PostRound, SlowPosts, failure_of
from bot.extensions.league.leagues import Leagues
from bot.extensions.league.membership import Membership
from bot.extensions.league.notify.cards import MOST_A_DAY, notices_card
from bot.extensions.league.notify.quiet_hours import QuietHours
from bot.extensions.league.notify.stop_button import stop_view
from bot.extensions.league.post_targets import FETCHES_AT_ONCE, FRESH_FOR_POSTS
from bot.extensions.league.posts import WARNING_WINDOW
from engine.advice.league.notices import Notice, Topic, add_notices, lineup_notices, openings
from engine.core.caching import Cache
from engine.domain.injuries import Status
from engine.forecast.current import Forecast

log = logging.getLogger(__name__)

# How long before its deadline each is sent. Many managers set their lineup late, so the bench waits longest.
NOTICE = {Topic.OUT: WARNING_WINDOW, Topic.BENCH: timedelta(minutes=90), Topic.LOCK: WARNING_WINDOW}
# With less time than this left, a message would come too late.
TIME_TO_ACT = timedelta(minutes=2)
FRESH_FOR = timedelta(hours=3)
# How long a fact that he was told is remembered: longer than any matchup.
TOLD_FOR = timedelta(days=21)
# A player who drops off the injury list for less than this is not news when he is back on it.
SAME_ABSENCE = timedelta(days=3)


class Absences:
    """When each player was first seen to be out. Those who were out when the bot started are old news."""

    def __init__(self) -> None:
        self._seen: dict[int, tuple[datetime | None, datetime]] = {}
        self._watching = False

    def observe(self, forecast: Forecast) -> dict[int, datetime]:
        if forecast.news.injuries_at is None:
            return {}
        now = forecast.now
        out = [who for who, injury in forecast.news.hurt.items() if injury.status in (Status.OUT, Status.DOUBTFUL)]
        self._seen = {who: seen for who, seen in self._seen.items() if now - seen[1] < SAME_ABSENCE}
        for who in out:
            self._seen[who] = (self._seen[who][0] if who in self._seen else now if self._watching else None, now)
        self._watching = True
        return {who: first for who in out if (first := self._seen[who][0])}


@dataclass(frozen=True)
class _Member:
    """One whose team is worth a look now."""

    subscription: Subscription
    # The lineup topics that he has on, if a tip-off is near enough for one of them.
    topics: frozenset[Topic]
    # The fresh absences, if they open minutes for someone.
    absent: frozenset[int]


class DirectMessages:
    def __init__(self, leagues: Leagues) -> None:
        self._leagues, self._absences = leagues, Absences()
        self._notices: Cache[Hashable, tuple[Hashable, list[Notice]]] = Cache(100_000, timedelta(hours=1))
        # For each host, so that a slow one holds up no other.
        self._fetching: dict[str, threading.Semaphore] = defaultdict(lambda: threading.Semaphore(FETCHES_AT_ONCE))
        # Many threads may wait on hosts, but only a few may compute, or the event loop would starve.
        self._computing = threading.Semaphore(2)

    def plan(self, post_round: PostRound) -> Iterator[SlowPosts]:
        forecast, absences = post_round.forecast, self._absences.observe(post_round.forecast)
        by_league: dict[tuple[Server, LeagueLink], list[_Member]] = defaultdict(list)
        with post_round.database.session() as session:

            def looked_at(one: Subscription) -> Iterator[tuple[Server, LeagueLink, _Member]]:
                link = session.get_one(LeagueLink, (one.guild_id, one.number))
                member = _member(one, link, forecast, absences)
                manager = member and session.get(Manager, (one.guild_id, one.number, one.user_id))
                if member and manager and manager.team_key and not _capped(session, one, forecast.now):
                    yield session.get_one(Server, one.guild_id), link, member

            here = [one for one in subscriptions.active(session) if post_round.serves(one.guild_id)]
            for server, link, member in post_round.each(here, looked_at):
                by_league[server, link].append(member)
        for (server, link), members in by_league.items():
            due = partial(self._due, server, self._fetching[link.host], members, forecast)
            yield SlowPosts(f"messages:{link.guild_id}:{link.number}", [], due)

    def _due(
        self, server: Server, fetching: threading.Semaphore, members: list[_Member], forecast: Forecast
    ) -> list[DuePost]:
        due = []
        for member in members:
            one = member.subscription
            try:
                with fetching:
                    place = Place(one.guild_id, user_id=one.user_id, number=one.number)
                    membership = self._leagues.membership(place, forecast, FRESH_FOR_POSTS)
                # An old copy of the league may show a lineup that he has since put right.
                if membership.own_team and not (membership.league.trouble or membership.league.finished):
                    notices = self._notices_for(member, membership, forecast)
                    if _to_tell(notices, one, forecast.now):
                        compose = partial(_compose, one, notices, membership, forecast)
                        due.append(DuePost(server, _key(one), compose, recipient=Recipient(one.user_id, one.number)))
            except Exception as error:
                log.warning("A direct message in server %s could not be made: %s", one.guild_id, failure_of(error))
        return due

    def _notices_for(self, member: _Member, membership: Membership, forecast: Forecast) -> list[Notice]:
        """Worked out again only when the news, the league or his wishes change, or a game begins."""
        one, league = member.subscription, membership.league
        whose = (one.guild_id, one.number, one.user_id)
        state = (forecast.fingerprint, forecast.today, forecast.next_tip, league.teams, membership.own_team)
        inputs = (state, member.topics, member.absent, repr(membership.preferences))
        if (kept := self._notices.get(whose)) and kept[0] == inputs:
            return kept[1]
        with self._computing:
            values = membership.values(forecast)
            notices = lineup_notices(values, member.topics) if member.topics else []
            notices += add_notices(values, membership.preferences, member.absent) if member.absent else []
        self._notices.put(whose, (inputs, notices))
        return notices


def _member(one: Subscription, link: LeagueLink, forecast: Forecast, absences: dict[int, datetime]) -> _Member | None:
    quiet, now, tip = QuietHours.of(one), forecast.now, forecast.next_tip
    if quiet.cover(now):
        return None
    # A pasted lineup is not today's.
    topics = frozenset(topic for topic in NOTICE if topic in one.kinds and link.hosted)
    near = tip and any(tip <= quiet.ahead(now, NOTICE[topic]) for topic in topics)
    since = quiet.back(now, FRESH_FOR)
    fresh = [who for who, first in absences.items() if first >= since and Topic.ADD in one.kinds]
    absent = frozenset(openings(forecast, fresh).values())
    return _Member(one, topics if near else frozenset(), absent) if near or absent else None


def _to_tell(notices: list[Notice], one: Subscription, now: datetime) -> list[Notice]:
    """Once any is due, all that he has not been told, so that they make one message."""
    quiet = QuietHours.of(one)
    new = [notice for notice in notices if notice.topic in one.kinds and notice.key not in one.told]
    new = [notice for notice in new if not notice.deadline or notice.deadline - now >= TIME_TO_ACT]
    due = any(not notice.deadline or notice.deadline <= quiet.ahead(now, NOTICE[notice.topic]) for notice in new)
    return new if due and not quiet.cover(now) else []


def _key(one: Subscription) -> str:
    """It stays the same until a message arrives, so one that is in doubt is looked for before any other is sent."""
    return f"message:{one.guild_id}:{one.number}:{one.user_id}:{one.sent}"


def _capped(session: Session, one: Subscription, now: datetime) -> bool:
    today = subscriptions.attempts_since(session, one.user_id, QuietHours.of(one).midnight(now))
    return sum(post.key != _key(one) for post in today) >= MOST_A_DAY


def _compose(
    planned: Subscription, notices: list[Notice], membership: Membership, forecast: Forecast, session: Session
) -> Reply | None:
    """He may have stopped them, or been told by another process, since the plan was made."""
    one = subscriptions.subscription_of(session, planned.guild_id, Recipient(planned.user_id, planned.number))
    if one is None or one.closed_at or one.sent != planned.sent or _capped(session, one, forecast.now):
        return None
    if not (new := _to_tell(notices, one, forecast.now)):
        return None
    one.told = {key: day for key, day in one.told.items() if day >= str(forecast.today - TOLD_FOR)}
    one.sending = {notice.key: str(forecast.today) for notice in new}
    return Reply(notices_card(new, membership, forecast), stop_view)
