"""The advice during a draft, worded."""

from collections.abc import Sequence

from bot.cards.card import Card, Tone
from bot.cards.words import counted, listed, percent, plain
from bot.extensions.draft.room import Room, is_named
from bot.extensions.league.wording import NO_BREAK, injury_note, league_footer
from engine.advice.draft.answers import AuctionAdvice, Bid, Candidate, Draftee, Outlook, PickAdvice
from engine.domain.league_rules import Format
from engine.domain.teams import team_code
from engine.forecast.current import Forecast

SHOWN = 6


def pick_card(advice: PickAdvice, room: Room, forecast: Forecast) -> Card:
    best, *others = advice.candidates[:SHOWN]
    his_turn = advice.on_the_clock == advice.pick

    def lasts(candidate: Candidate) -> list[str]:
        chance = candidate.chance_next_turn if his_turn else candidate.chance_now
        number = advice.next_pick if his_turn else advice.pick
        return [] if chance is None else [unbroken(f"Still there at pick {number}: {percent(chance)}")]

    lines = [
        _turn(advice, room),
        "",
        _sentence(best.reason),
        about(best.player, forecast),
        *lasts(best),
    ]
    rows = [
        f"**{plain(one.player.name)}** · {about(one.player, forecast)}\n"
        + " · ".join(lasts(one) or [_sentence(one.reason)])
        for one in others
    ]
    title = f"Take {best.player.name}" if his_turn else f"Aim for {best.player.name}"
    sections = {"Next best": rows, "Your team": [*_roster(room), *_punts(advice.outlook)]}
    return Card(title, lines, sections, footer(room, forecast), Tone.GOOD if his_turn else Tone.PLAIN)


def auction_card(advice: AuctionAdvice, room: Room, forecast: Forecast) -> Card:
    money = [
        f"**${advice.budget_left}** left for {counted(advice.open_spots, 'spot')} · "
        + unbroken(f"top bid **${advice.most_allowed}**")
    ]
    if abs(advice.inflation - 1) >= 0.05:
        money.append(
            f"Expect prices {abs(advice.inflation - 1):.0%} {'over' if advice.inflation > 1 else 'under'} par."
        )
    lead = advice.bid or next(iter(advice.targets), None)
    title, lines = "Fill your spots at $1", money
    if lead:
        name = lead.player.name
        title = f"Bid up to ${lead.limit} for {name}" if lead.limit else f"Pass on {name}"
        price = unbroken(f"should go for ${lead.price}")
        lines = [_sentence(lead.reason), f"{about(lead.player, forecast)} · {price}", "", *money]
    targets = [_target(one, forecast) for one in advice.targets if lead and one.player != lead.player][: SHOWN - 1]
    sections = {"Targets": targets, "Your team": [*_roster(room), *_punts(advice.outlook)]}
    return Card(title, lines, sections, footer(room, forecast))


def finished_card(room: Room, forecast: Forecast) -> Card:
    title = "The draft is over" if room.over else "You have made your picks"
    return Card(title, ["**/draft grades** shows how you did."], {"Your team": _roster(room)}, footer(room, forecast))


def _punts(outlook: Outlook) -> list[str]:
    """Its chances are not shown: they count on every pick to come being the bargain that we take it for."""
    return [f"Punting {', '.join(map(plain, outlook.punts))}"] if outlook.punts else []


def chances(outlook: Outlook, room: Room) -> str:
    shares = room.league.rules.format in (Format.EACH_CATEGORY, Format.ROTO)
    won = f"win {percent(outlook.week)} of {'categories' if shares else 'weeks'}"
    return f"{unbroken(won)} · {unbroken(f'title {percent(outlook.title)}')}"


def about(player: Draftee, forecast: Forecast) -> str:
    return f"{team_code(player.team_id)}{NO_BREAK}{'/'.join(player.positions)}" + injury_note(
        forecast.news.hurt.get(player.athlete_id)
    )


def footer(room: Room, forecast: Forecast) -> str:
    categories = f", {len(counted_in)} categories" if (counted_in := room.league.rules.categories) else ""
    return f"{len(room.draft.order)} teams, {room.draft.kind}{categories} · {league_footer(room.league, forecast)}"


def unbroken(text: str) -> str:
    return text.replace(" ", NO_BREAK)


def last_picks(room: Room, since: int) -> Sequence[str]:
    """Those made after the first `since`."""
    picks = room.draft.picks[since:]
    return [f"{pick.name}{f' ${pick.price}' if pick.price else ''}" for pick in reversed(picks)]


def _turn(advice: PickAdvice, room: Room) -> str:
    size = len(room.draft.order)
    place = unbroken(f"pick {advice.pick} (round {(advice.pick - 1) // size + 1})")
    if advice.on_the_clock == advice.pick:
        return f"**Your turn:** {place}"
    team = room.league.team(room.draft.team_at(advice.on_the_clock))
    who = f": {plain(team.name)}" if team and is_named(team) and room.ordered else ""
    away = sum(number < advice.pick for number in room.open_numbers)
    return f"Pick {advice.on_the_clock} is up{who}.\nYours is **{counted(away, 'pick')} away:** {place}"


def _target(bid: Bid, forecast: Forecast) -> str:
    amounts = f"{unbroken(f'Up to **${bid.limit}**')} · {unbroken(f'should go for ${bid.price}')}"
    return f"**{plain(bid.player.name)}** · {about(bid.player, forecast)}\n{amounts}"


def _roster(room: Room) -> list[str]:
    return listed([pick.name for pick in room.own_picks], 20)


def _sentence(phrase: str) -> str:
    return f"{plain(phrase[:1].upper() + phrase[1:])}."
