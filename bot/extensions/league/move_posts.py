"""Trades as they happen, and the daily digest of adds and drops."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta

from pydantic import TypeAdapter
from sqlalchemy import delete, select

from bot.app.post_times import post_time_has_come
from bot.app.state.league_notes import read_note, write_note
from bot.app.state.schema import LeagueNote
from bot.cards.card import Card
from bot.chat.posts import DuePost, PostRound
from bot.extensions.league.leagues import Leagues
from bot.extensions.league.move_cards import digest_card, made_trade_card
from bot.extensions.league.post_targets import Target, for_each_league, targets_of
from engine.advice.league.trade_review import review_trade
from engine.domain.league import League
from engine.domain.roster_changes import LeagueSeen, changes_since, identity
from engine.domain.transactions import Transaction

TRADES, MOVES = "trades", "moves"
TRADES_EVERY, MOVES_EVERY = timedelta(minutes=5), timedelta(hours=1)
# How long a post that cannot be delivered stays due. It is well inside the life of a post's claim.
DUE_FOR = timedelta(days=2)


@dataclass(frozen=True)
class _Written:
    """A post, stored with the look that found its news, so that a restart neither loses nor repeats it."""

    key: str
    at: datetime
    title: str
    lines: list[str]
    sections: list[tuple[str, list[str]]]
    footer: str

    @classmethod
    def of(cls, key: str, at: datetime, card: Card) -> "_Written":
        return cls(key, at, card.title, card.lines, list(card.sections.items()), card.footer)

    @property
    def card(self) -> Card:
        return Card(self.title, self.lines, dict(self.sections), self.footer)


@dataclass(frozen=True)
class _Watch:
    """Each kind of post has its own, which begins when it is turned on."""

    seen: LeagueSeen
    # The adds and drops since the last digest, and that digest's day.
    waiting: list[Transaction] = field(default_factory=list)
    digest_day: date | None = None


_WATCH, _WRITTEN = TypeAdapter(_Watch), TypeAdapter(list[_Written])
_Write = Callable[[Target, League, _Watch, list[Transaction]], tuple[_Watch, dict[str, Card]]]


def due_trades(leagues: Leagues, post_round: PostRound) -> Iterator[DuePost]:
    forecast = post_round.forecast

    def write(target: Target, league: League, watch: _Watch, new: list[Transaction]) -> tuple[_Watch, dict[str, Card]]:
        return watch, {
            f"trade:{one.key}": made_trade_card(review_trade(forecast, league, watch.seen, one), one, league, forecast)
            for one in new
            if one.is_trade
        }

    return _watching(leagues, post_round, TRADES, TRADES_EVERY, write)


def due_digests(leagues: Leagues, post_round: PostRound) -> Iterator[DuePost]:
    forecast, today = post_round.forecast, post_round.forecast.today

    def write(target: Target, league: League, watch: _Watch, new: list[Transaction]) -> tuple[_Watch, dict[str, Card]]:
        # Half of a trade can look like a drop until the other roster is pasted, and a trade can force a real one.
        traded = {identity(move) for one in new for move in one.moves if move.from_team and move.to_team}
        waiting = [
            replace(one, moves=tuple(move for move in one.moves if identity(move) not in traded))
            for one in (*watch.waiting, *new)
        ]
        waiting = [one for one in waiting if one.moves]
        if watch.digest_day == today or not post_time_has_come(target.server, forecast.now):
            return replace(watch, waiting=waiting), {}
        cards = {f"moves:{today}": digest_card(waiting, league, forecast)} if waiting else {}
        return replace(watch, waiting=[], digest_day=today), cards

    def digest_is_due(target: Target, last_read: datetime) -> bool:
        return post_time_has_come(target.server, forecast.now) and not post_time_has_come(target.server, last_read)

    return _watching(leagues, post_round, MOVES, MOVES_EVERY, write, digest_is_due)


def _watching(
    leagues: Leagues,
    post_round: PostRound,
    kind: str,
    every: timedelta,
    write: _Write,
    read_now: Callable[[Target, datetime], bool] = lambda target, last_read: False,
) -> Iterator[DuePost]:
    """Reads the leagues whose turn has come, then gives every post that is written, even where the host is down."""
    now, database, posts_key = post_round.forecast.now, post_round.database, f"{kind} posts"
    targets = targets_of(post_round, post_round.wanting(kind))
    last_read = _last_read(post_round, kind, posts_key)

    def turn_has_come(target: Target) -> bool:
        at = last_read.get((target.server.guild_id, target.link.number))
        return at is None or now - at >= every or read_now(target, at)

    def written(target: Target) -> list[_Written]:
        with database.session() as session:
            note = read_note(session, target.link, posts_key)
        return [one for one in _WRITTEN.validate_python(note.value if note else []) if now - one.at < DUE_FOR]

    def look(target: Target, league: League) -> tuple[()]:
        if league.trouble:
            return ()
        with database.session() as session:
            note = read_note(session, target.link, kind)
        watch = _WATCH.validate_python(note.value) if note else _Watch(LeagueSeen.of(league))
        new, seen = changes_since(watch.seen, league)
        watch, cards = write(target, league, watch, new)
        posts = [*written(target), *(_Written.of(key, now, card) for key, card in cards.items())]
        with database.session() as session:
            write_note(session, target.link, kind, _WATCH.dump_python(replace(watch, seen=seen), mode="json"), now)
            write_note(session, target.link, posts_key, _WRITTEN.dump_python(posts, mode="json"), now)
        return ()

    for_each_league(leagues, post_round, list(filter(turn_has_come, targets)), look, TRADES_EVERY)
    return post_round.each(targets, lambda target: [target.post(one.key, one.card) for one in written(target)])


def _last_read(post_round: PostRound, kind: str, posts_key: str) -> dict[tuple[int, int], datetime]:
    """By server and league. It forgets those that have the post off, so that turning it on announces nothing old."""
    off = {server.guild_id for server in post_round.servers if kind not in server.posts}
    with post_round.database.session() as session:
        rows = session.execute(select(LeagueNote.guild_id, LeagueNote.number, LeagueNote.saved_at).filter_by(key=kind))
        last_read = {(guild_id, number): at for guild_id, number, at in rows}
        for guild_id in off & {guild_id for guild_id, _ in last_read}:
            notes = delete(LeagueNote).filter_by(guild_id=guild_id)
            session.execute(notes.where(LeagueNote.key.in_([kind, posts_key])))
    return last_read
