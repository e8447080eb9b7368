import csv
import re
from datetime import timedelta
from io import StringIO

import pytest
from sqlalchemy import select

from bot.app.state.schema import DraftBoard
from tests.bot.conftest import said, text_of
from tests.bot.extensions.test_pasting import choose
from tests.league_payloads import draft
from tests.loopback import Response
from tests.sleeper_league_payloads import serve_sleeper_league

SMALL = {"teams": 4, "roster": "UTILx2 BNx1"}
TEAMS = ["Ash", "Birch", "Cedar", "=Dogwood"]


@pytest.fixture
def players(forecast):
    return [player for team in zip(*draft(forecast, 4), strict=True) for player in team]


def shown(message):
    return text_of(message).replace("\xa0", " ")


def latest(server):
    return server.channel.history(viewer=server.member)[-1]


def history(players, count):
    order = (TEAMS + TEAMS[::-1]) * 2
    return "\n".join(f"R{at // 4 + 1}, P{at % 4 + 1}\t{players[at].name}\t{order[at]}" for at in range(count))


def boards(world):
    with world.bot.database.session() as session:
        return len(session.scalars(select(DraftBoard)).all())


async def test_typed_picks_need_no_league_are_private_and_outlast_a_restart(world, server, players):
    asked = said(await server.ask("draft setup", **SMALL))
    assert asked.ephemeral and "Where do you pick" in shown(asked) and "default rules" in shown(asked)
    await choose(server.member, asked, "Your slot", [3])
    assert "2 picks away" in shown(latest(server))
    [choice, *_] = await server.member.autocomplete(server.channel, "draft pick", "players", f"x, {players[1].name}")
    assert choice["value"] == f"x, {players[1].name}"
    assert "Your turn" not in shown(await server.ask("draft pick", players=f"{players[0].name}, Zzyzx Qqq"))
    await server.ask("draft pick", players=f"{players[0].name}, {players[1].name}")
    await server.ask("draft pick", by=server.admin, players=players[5].name)

    await world.restart()
    advice = said(await server.ask("draft next"))
    assert re.search(r"(?s)^Take .*Your turn:\*\* pick 3 .*Still there at pick 6: ", shown(advice))
    assert players[0].name not in shown(advice) and "of weeks" not in shown(advice)
    best = advice.embeds[0].title.removeprefix("Take ")
    await choose(server.member, advice, "I took", [next(one.athlete_id for one in players if one.name == best)])
    assert f"Yours: {best}" in shown(latest(server)) and "2 picks away" in shown(latest(server))
    assert "Already gone" in shown(await server.ask("draft pick", players=best))
    assert f"Take {best}" in shown(await server.ask("draft undo"))

    await server.member.click(said(await server.ask("forget")), label="Delete my data")
    assert boards(world) == 1


async def test_a_pasted_history_can_be_repeated_and_become_the_league(world, server, players):
    await server.ask("league rules", by=server.admin, scoring="yahoo", slots=SMALL["roster"])
    await server.ask("draft next", by=server.admin, slot=2)
    form = await server.ask("draft paste", by=server.admin)
    assert "Your turn:** pick 7" in shown(await server.admin.submit_modal(form, {"picks": history(players, 6)}))
    message = await server.admin.send(server.channel, history(players, 8))
    assert "8 picks, 2 of them new" in shown(
        await server.admin.context_menu(server.channel, "Read as draft picks", message)
    )
    page = ("picks.txt", history(players, 12).encode())
    refused = said(await server.ask("draft paste", file=page))
    assert "Manage Server" in shown(await server.member.click(refused, label="Save as the league's rosters"))
    over = said(await server.ask("draft paste", by=server.admin, file=page))
    assert re.search(r"(?s)^Your draft: [A-F].*Cedar", shown(await server.ask("draft grades", by=server.admin)))
    await server.admin.click(over, label="Save as the league's rosters")
    roster = shown(await server.ask("league roster", by=server.admin))
    assert "Birch" in roster and all(players[at].name in roster for at in (1, 6, 9))
    await server.admin.click(said(await server.ask("league unlink", by=server.admin)), label="Delete the league")
    assert boards(world) == 0


async def test_a_sleeper_draft_is_followed_politely_and_by_hand_while_sleeper_is_down(
    world, server, loopback, forecast, players
):
    def picked(count):
        loopback.routes["/draft/89/picks"] = [
            {"pick_no": at + 1, "roster_id": (1, 2, 2, 1)[at % 4], "player_id": str(players[at].athlete_id)}
            for at in range(count)
        ]

    def polls():
        return sum(path == "/draft/89" for path, _ in loopback.requests)

    serve_sleeper_league(loopback, forecast)
    loopback.routes["/league/88"] |= {"draft_id": "89", "status": "drafting"}
    for roster in loopback.routes["/league/88/rosters"]:
        roster |= {"players": [], "starters": []}
    slots = {"draft_order": {"a": 1, "b": 2}, "slot_to_roster_id": {"1": 1, "2": 2}}
    loopback.routes["/draft/89"] = {"type": "snake", "status": "drafting", **slots}
    loopback.routes |= {f"/league/88/matchups/{week}": [] for week in range(1, 26)}
    loopback.routes["/draft/89/traded_picks"] = []
    picked(0)
    assert "2 teams" in shown(await server.ask("league link", by=server.admin, host="sleeper", league_id="88"))
    await server.ask("league claim", team="Late")
    panel = said(await server.ask("draft next"))
    assert "Pick 1 is up: Early" in shown(panel) and "Read from Sleeper <t:" in shown(panel)

    picked(1)
    before = polls()
    world.clock.now += timedelta(seconds=6)
    await server.member.click(panel, label="Refresh")
    assert "Your turn:** pick 2" in shown(latest(server)) and players[0].name not in shown(latest(server))
    await server.ask("draft next", by=server.admin, slot=1)
    assert polls() == before + 1

    working, loopback.routes["/draft/89"] = loopback.routes["/draft/89"], Response(status=400)
    world.clock.now += timedelta(seconds=6)
    assert re.search(r"(?s)pick 2.*Until it is back", shown(await server.ask("draft next")))
    before = polls()
    assert "Your turn:** pick 3" in shown(await server.ask("draft pick", players=players[7].name))
    assert polls() == before
    world.clock.now += timedelta(minutes=4)
    assert re.search(r"(?s)pick 3.*Until it is back", shown(await server.ask("draft next")))

    loopback.routes["/draft/89"] = working
    picked(2)
    world.clock.now += timedelta(seconds=31)
    back = shown(await server.ask("draft next"))
    assert f"Your team\n{players[1].name}\n" in back and "Until it is back" not in back


async def test_an_auction_keeps_his_budget(server, players):
    await server.ask("draft setup", kind="auction", **SMALL)
    assert "need the price" in shown(await server.ask("draft pick", players=players[0].name))
    assert "$198 that can be bid" in shown(
        await server.ask("draft pick", players=players[0].name, price=199, mine=True)
    )
    await server.ask("draft pick", players=f"{players[1].name} $60, {players[2].name} 55")
    await server.ask("draft pick", players=players[0].name, price=70, mine=True)
    advice = said(await server.ask("draft next", player=players[3].name))
    assert players[3].name in advice.embeds[0].title and "**$130** left for 2 spots · top bid **$129**" in shown(advice)
    form = await choose(server.member, advice, "I bought", [players[3].athlete_id])
    await server.member.submit_modal(form, {"price": "$30"})
    assert "**$100** left for 1 spot" in shown(latest(server))


@pytest.mark.parametrize("kind", ["snake", "auction"])
async def test_a_mock_draft_edits_one_message_until_its_grade(server, kind):
    await server.ask("draft setup", **SMALL)
    first = said(await server.ask("draft mock", kind=kind))
    for _ in range(14):
        if not (message := latest(server)).components:
            break
        assert "simulated managers" in shown(message)
        label = message.components[0].children[0].label
        await server.member.click(message, label="Pass" if label == "Other bid" else label)
    assert message.id == first.id and re.match("Mock: Your draft: [A-F]", shown(message))


async def test_the_sheet_and_keepers(server, players):
    await server.ask("draft setup", scoring="9cat", teams=4)
    [file] = said(await server.ask("draft sheet")).attachments
    rows = list(csv.DictReader(StringIO((await file.read()).decode("utf-8-sig"))))
    assert [row["Rank"] for row in rows[:2]] == ["1", "2"] and "G-score a game" in rows[0]
    best, weak = rows[0]["Player"], rows[40]["Player"]
    kept = shown(await server.ask("draft keepers", players=f"{best} R9, {weak} R1"))
    assert kept.startswith(f"Keep {best}\n") and re.search(f"(?s)Let go.*{weak}.*Costs round 1", kept)
    assert "A round is from 1 to 13" in shown(await server.ask("draft keepers", players=f"{best} 40"))
