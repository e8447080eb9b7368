import pytest

from tests.bot.conftest import said, text_of
from tests.league_payloads import draft


def page(players):
    return "\n".join(player.name for player in players)


async def paste(server, text, name="", by=None):
    by = by or server.member
    return said(await by.submit_modal(await server.ask("league paste", by=by), {"roster": text, "name": name}))


async def choose(member, message, placeholder, values):
    [menu] = [one for row in message.components for one in row["components"] if one.get("placeholder") == placeholder]
    return await member.select(message, list(map(str, values)), custom_id=menu["custom_id"])


@pytest.fixture
def rosters(forecast):
    return draft(forecast, 4, 6)


async def test_a_paste_is_corrected_and_kept_current(server, rosters):
    (first, second, third, *_), (new, newer, *_) = rosters[:2]
    shown = await paste(server, page(rosters[0]), "Mine")
    await choose(server.member, shown, "Remove players", [first.athlete_id])
    await choose(server.member, shown, "Move to or from IR", [second.athlete_id])
    await server.member.submit_modal(await server.member.click(shown, label="Add players"), {"players": new.name})
    roster = text_of(await server.ask("league roster"))
    assert f"On IR\n{second.name}" in roster and new.name in roster and first.name not in roster
    moved = text_of(await server.ask("league move", add=newer.name, drop=third.name, ir=second.name))
    assert f"**Back from IR** {second.name}" in moved
    roster = text_of(await server.ask("league roster"))
    assert newer.name in roster and third.name not in roster and "On IR" not in roster
    assert "has changed since" in text_of(await server.member.click(shown, label="Undo"))

    waivers = said(await server.ask("waivers"))
    label = waivers.components[0]["components"][0]["label"]
    await server.member.click(waivers, label=label)
    name = label.removeprefix("Taken: ")
    assert name not in text_of(await server.ask("waivers"))


async def test_a_page_gets_in_as_a_file_or_a_message_and_can_go_to_another_team(server, rosters):
    assert "6 players" in text_of(
        await server.ask("league paste", file=("team.txt", page(rosters[0]).encode("utf-16")))
    )
    message = await server.member.send(server.channel, attachments=[("message.txt", page(rosters[1]).encode())])
    shown = said(await server.member.context_menu(server.channel, "Read as league page", message))
    assert rosters[1][0].name in text_of(await server.ask("league roster"))
    await choose(server.member, shown, "This is another team", ["new"])
    assert rosters[0][0].name in text_of(await server.ask("league roster"))
    assert rosters[1][0].name in text_of(await server.ask("league roster", team="Team 2"))


async def test_a_shared_name_player_or_claim_is_noticed(server, rosters):
    await paste(server, page(rosters[0]), "Ballers")
    shown = text_of(await paste(server, page([*rosters[1], rosters[0][0]]), "ballers", by=server.admin))
    assert "ballers (2): 7 players" in shown and f"{rosters[0][0].name} moved to" in shown
    assert "Ballers: 5 players" in text_of(await server.ask("league roster"))
    claimed = said(await server.ask("league claim", by=server.admin, team="Ballers"))
    assert f"already claimed by <@{server.member.id}>" in text_of(claimed)
    await server.admin.click(claimed, label="It is mine alone")
    assert "do not know your team" in text_of(await server.ask("week"))


async def test_only_an_admin_pastes_a_whole_league_and_then_members_claim(server, rosters):
    names = ["Dunk Tank", "Net Gains", "Rim Shots", "Bank Shots"]
    text = "\n\n".join(f"{name}\n{page(roster)}" for name, roster in zip(names, rosters, strict=True))
    assert "Manage Server" in text_of(await paste(server, text))
    assert "Rosters: 4 teams" in text_of(await paste(server, text, by=server.admin))
    [choice] = await server.member.autocomplete(server.channel, "league claim", "team", "rim")
    await server.ask("league claim", team=choice["value"])
    assert "Rim Shots: 5 players" in text_of(await paste(server, page(rosters[2][1:])))
    assert "Net Gains: 7 players" in text_of(await server.ask("league move", add=rosters[2][0].name, team="net"))
