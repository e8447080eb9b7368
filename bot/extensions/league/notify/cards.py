"""The cards of direct messages, and of /notify."""

from collections.abc import Sequence
from datetime import date, time

from bot.app.state.schema import Subscription
from bot.cards.card import Card
from bot.cards.words import age, freshness_note, injury_status, moment, plain
from bot.extensions.league.membership import Membership
from bot.extensions.league.waivers_cards import headline
from engine.advice.league.notices import Notice, Topic
from engine.domain.league_rules import Format
from engine.forecast.current import Forecast

# To one member, over all his leagues.
MOST_A_DAY = 3
LABELS = {
    Topic.OUT: "A starter is out",
    Topic.BENCH: "A player with a game is on your bench",
    Topic.LOCK: "A score is worth locking",
    Topic.ADD: "An injury makes a free agent worth adding",
}


def notices_card(notices: Sequence[Notice], membership: Membership, forecast: Forecast) -> Card:
    league, team = membership.league, plain(membership.team().name)
    items = [_item(notice, forecast.today) for notice in notices]
    commands = dict.fromkeys("/waivers" if _needs_an_add(notice) else "/start" for notice in notices)
    lines = [line for item in items for line in (*item, "")] + [f"More in your server: {' and '.join(commands)}"]
    read = [f"Roster read {age(forecast.now - league.fetched_at)} ago"] if membership.hosted else []
    title = _title(notices[0]) + (f", and {len(notices) - 1} more" if len(notices) > 1 else "")
    return Card(
        title, lines, footer=" · ".join([f"{team} in {plain(league.name)}", *read, freshness_note(forecast.freshness)])
    )


def _needs_an_add(notice: Notice) -> bool:
    return notice.topic == Topic.ADD or (notice.topic == Topic.OUT and not notice.other)


def _title(notice: Notice) -> str:
    """It is what a phone's notification shows."""
    titles = {
        Topic.OUT: "{} is out",
        Topic.BENCH: "{} is on your bench",
        Topic.LOCK: "Lock {}'s score",
        Topic.ADD: "{} is worth adding",
    }
    return titles[notice.topic].format(plain(notice.player))


def _item(notice: Notice, today: date) -> list[str]:
    """What to do and by when, then why."""
    player, other = plain(notice.player), plain(notice.other or "")
    by = f" by {moment(notice.deadline, 't')}" if notice.deadline else ""
    status = injury_status(notice.injury) if notice.injury else "Out"
    if notice.move:
        return [f"**{headline(notice.move, today)}**", f"{other}: {status}", f"{player} gains minutes."]
    if one := notice.instruction:
        before = f" before he plays {moment(notice.deadline, 'R')}" if notice.deadline else ""
        return [f"**Lock {player}'s {one.score:g}**{before}, if you have not.", f"Waiting averages {one.expected:.0f}."]
    if notice.topic == Topic.BENCH:
        return [
            f"**Start {player}**{by}",
            f"Sit {other}: not playing" if other else "You have an empty slot.",
        ]
    if other:
        return [f"**Start {other}**{by}", f"Sit {player}: {status}"]
    return [f"**Replace {player}**{by}", f"{status}, and I would start nobody on your bench for him."]


def settings_card(subscription: Subscription, membership: Membership, news: str | None) -> Card:
    """`news` is what came of a test message."""
    on = [topic for topic in Topic if topic in subscription.kinds]
    if not on:
        return Card("Direct messages are off", ["/notify with no options turns them all on."])
    lock_in = membership.league.rules.format == Format.LOCK_IN
    shown = [topic for topic in Topic if (topic != Topic.LOCK or lock_in) and (topic == Topic.ADD or membership.hosted)]
    quiet = f"{_clock(subscription.quiet_from)} to {_clock(subscription.quiet_until)}"
    sections = {
        "I tell you when": [LABELS[topic] for topic in shown if topic in on],
        "Switched off": [LABELS[topic] for topic in shown if topic not in on],
        "Quiet hours": [
            "None" if subscription.quiet_from == subscription.quiet_until else quiet,
            f"Time zone: {plain(subscription.time_zone.replace('_', ' '))}",
            "Change them with /notify's options.",
        ],
    }
    lines = [f"For **{plain(membership.team().name)}**, at most {MOST_A_DAY} a day.", *filter(None, [news])]
    lines += [] if membership.hosted else ["I can watch your lineup only in a linked league."]
    return Card("Direct messages are on", lines, sections)


def closed_card() -> Card:
    lines = [
        "Discord refuses my messages to you, so I have stopped trying.",
        "Allow **Direct Messages** in this server's **Privacy Settings**, then use /notify again.",
    ]
    return Card("I cannot message you", lines)


def first_card(membership: Membership) -> Card:
    team = plain(membership.team().name)
    return Card(
        "Messages reach you", [f"I will write here when **{team}** needs you, at most {MOST_A_DAY} times a day."]
    )


def stopped_card() -> Card:
    return Card("Direct messages are off", ["For all your leagues. /notify in a server turns them on again."])


def _clock(at: time) -> str:
    return f"{at.hour % 12 or 12}{f':{at.minute:02}' if at.minute else ''}{'am' if at.hour < 12 else 'pm'}"
