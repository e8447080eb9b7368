from dataclasses import replace
from datetime import time, timedelta
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import select, update

from bot.app.state.schema import Post, Server, Subscription
from bot.extensions.league.notify.messages import Absences
from bot.extensions.league.notify.quiet_hours import QuietHours, parse_quiet
from engine.core.errors import InputError
from engine.domain.injuries import Injury, Status
from engine.domain.news import News
from tests.bot.conftest import said, text_of
from tests.conftest import NOW
from tests.espn_payloads import injury_list
from tests.league_payloads import SETTINGS_PATH, draft, espn_league, serve_espn_league

MINUTE = timedelta(minutes=1)


class Fan:
    """A member whose team has a starter ruled out tonight. His server has never run /setup."""

    def __init__(self, world, server, loopback, forecast):
        self.world, self.server, self.loopback, self.user = world, server, loopback, server.member.user
        sides = forecast.projections.next_side
        self.playing = [one for one in draft(forecast, 5)[0][:10] if sides[one.team_id].day.date() == forecast.today]
        self.tip = min(sides[one.team_id].tip for one in self.playing).to_pydatetime()
        self.rule_out(1)

    def rule_out(self, count):
        self.loopback.routes["/injuries"] = injury_list({one.athlete_id: "Out" for one in self.playing[:count]})

    async def wait_until(self, minutes_before_tip):
        self.world.clock.now = self.tip - minutes_before_tip * MINUTE
        # A round of posts goes ahead without news that is slow, as it is on a busy machine.
        await self.world.bot.posts.refresh_news()
        await self.world.tick()

    def messages(self):
        return [one for one in self.user.dm_channel.history() if "More in your server" in text_of(one)]

    def stored(self):
        with self.world.bot.database.session() as session:
            return [row for table in (Subscription, Post) for row in session.scalars(select(table))]

    def fetches(self):
        return sum(path == SETTINGS_PATH for path, _ in self.loopback.requests)


@pytest.fixture
async def fan(world, server, loopback, forecast):
    serve_espn_league(loopback, espn_league(forecast))
    await server.ask("league link", by=server.admin, host="espn", league_id="77")
    await server.ask("league claim", team="team 1")
    return Fan(world, server, loopback, forecast)


async def test_a_fact_is_told_once_across_a_crash_and_one_button_stops_the_rest(world, server, fan):
    assert "/league claim" in text_of(await server.ask("notify", by=server.admin))
    assert "test message" in text_of(await server.ask("notify"))
    await world.tick(NOW + 30 * MINUTE)
    assert fan.fetches() == 1
    await fan.wait_until(60)
    [message] = fan.messages()
    assert f"{fan.playing[0].name} is out" in text_of(message)
    # As if the process had died between sending and recording it.
    with world.bot.database.session() as session:
        one = session.scalars(select(Subscription)).one()
        one.sent, one.sending, one.told = 0, one.told, {}
        session.execute(update(Post).values(message_id=None))
    await world.restart()
    for minutes in (55, 50):
        await fan.wait_until(minutes)
    assert len(fan.messages()) == 1 and fan.stored()[0].sent == 1 and fan.fetches() == 3

    assert "are off" in text_of(await fan.user.click(fan.messages()[0], label="Stop these messages"))
    fan.rule_out(2)
    await fan.wait_until(20)
    assert len(fan.messages()) == 1 and fan.fetches() == 3
    await server.member.click(said(await server.ask("forget")), label="Delete my data")
    assert fan.stored() == []


async def test_quiet_hours_hold_a_message_and_the_cap_ends_the_day(world, server, fan, monkeypatch):
    monkeypatch.setattr("bot.extensions.league.notify.messages.MOST_A_DAY", 1)
    until = (fan.tip - 170 * MINUTE).astimezone(ZoneInfo("America/Los_Angeles"))
    await server.ask("notify", quiet=f"1am-{until:%H:%M}", time_zone="PT")
    await fan.wait_until(180)
    assert not fan.messages() and fan.fetches() == 1
    await fan.wait_until(170)
    assert len(fan.messages()) == 1
    fan.rule_out(2)
    await fan.wait_until(20)
    assert len(fan.messages()) == 1
    monkeypatch.setattr("bot.extensions.league.notify.messages.MOST_A_DAY", 2)
    await fan.wait_until(19)
    assert f"{fan.playing[1].name} is out" in text_of(fan.messages()[1])
    await server.ask("league unlink", by=server.admin)
    assert fan.stored() == []


async def test_closed_messages_are_not_tried_again_and_leaving_forgets_him(world, server, fan):
    def refuse_one():
        world.env.inject_error("POST", "/channels/*/messages", status=403, code=50007)

    refuse_one()
    assert "I cannot message you" in text_of(await server.ask("notify"))
    await server.ask("notify")
    refuse_one()
    for minutes in (60, 40):
        await fan.wait_until(minutes)
    with world.bot.database.session() as session:
        assert not fan.messages() and session.scalars(select(Server)).one().failed_at is None
    assert "were closed" in text_of(await server.ask("notify"))
    server.guild.remove_member(server.member)
    await fan.wait_until(30)
    assert not fan.messages() and fan.stored() == []


def test_a_game_in_quiet_hours_is_looked_at_just_before_them():
    quiet, usual = QuietHours(*parse_quiet("11pm to 8"), ZoneInfo("Europe/Paris")), 90 * MINUTE
    evening, tip = NOW.replace(hour=16, minute=15), NOW.replace(hour=22)
    assert quiet.cover(tip) and not quiet.cover(evening)
    assert quiet.ahead(evening - 30 * MINUTE, usual) < tip < quiet.ahead(evening, usual)
    assert not QuietHours(*parse_quiet("Off"), quiet.zone).cover(tip)
    assert parse_quiet("23-7:30") == (time(23), time(7, 30))


@pytest.mark.parametrize("typed", ["11pm", "11-8", "8am-8am", "late-early", "-"])
def test_unclear_quiet_hours_are_refused(typed):
    with pytest.raises(InputError):
        parse_quiet(typed)


def test_an_absence_is_news_only_when_first_seen(forecast):
    absences = Absences()

    def observe(minutes, *out):
        news = News(injuries=dict.fromkeys(out, Injury(Status.OUT)), injuries_at=NOW)
        return absences.observe(replace(forecast, news=news, now=NOW + minutes * MINUTE))

    assert observe(0, 1) == {}
    assert observe(1, 1, 2) == {2: NOW + MINUTE}
    assert observe(2) == {}
    assert observe(3, 1, 2) == {2: NOW + MINUTE}
