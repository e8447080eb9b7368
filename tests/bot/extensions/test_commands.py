import asyncio
import re
import threading

import discord
import pytest

from bot.app.job_records import RETRAIN_JOB
from bot.app.settings import Settings
from bot.chat.work_queue import WorkQueue
from bot.extensions.admin.help_cards import help_card
from engine.advice import players as projections
from engine.core.errors import NotReadyError
from tests.bot.conftest import running, said, text_of
from tests.conftest import REAL_NOW, stars
from tests.espn_payloads import injury_list
from tests.salary_files import draftkings_file


async def test_the_answers_are_public_charted_and_dated(server, forecast):
    star, mate = stars(forecast)
    asked = {
        "predict": (
            {"player": star.name, "scoring": "espn", "stat": "points", "line": 20.5},
            "ESPN points.*80% range.*20.5",
            1,
        ),
        "compare": ({"first": star.name, "second": mate.name}, "scores most", 0),
        "halftime": ({"team": "cavs", "lead": -7, "blocks": 3}, "down 7.*% to win.*nearest halftimes", 0),
        "similar": ({"player": star.name, "all_seasons": True}, "Players like.*suggests", 1),
        "picks": ({}, "Top projections.*Likely winners", 0),
    }
    for command, (options, pattern, charts) in asked.items():
        message = said(await server.ask(command, **options))
        assert re.search(f"(?s){pattern}.*Simulated league · Box scores through Jan 14", text_of(message))
        assert (message.ephemeral, len(message.attachments)) == (False, charts)


async def test_real_players_answer_to_their_nicknames(real_dir):
    async with running(Settings(data_dir=real_dir, offline=True), REAL_NOW) as world:
        server = await world.add_server()
        assert "Nikola Jokić · DEN" in text_of(await server.ask("predict", player="joker"))
        assert "Players like Victor Wembanyama" in text_of(await server.ask("similar", player="Wemby"))
        assert "No injury news" in text_of(await server.ask("halftime", team="OKC", lead=3, blocks=2))


async def test_a_player_ruled_out_is_shown_as_out(world, server, loopback, forecast):
    star, mate = stars(forecast)
    loopback.routes["/injuries"] = injury_list({star.athlete_id: "Out", mate.athlete_id: "Day-To-Day"})
    await world.tick()
    out = text_of(await server.ask("predict", player=star.name))
    assert "**Out (ankle)**" in out and "points" not in out and "Injury news 0 min old" in out
    assert re.search(
        r"(?s)if he plays.*Day-to-day \(ankle\) · \*\*\d+% to play",
        text_of(await server.ask("predict", player=mate.name)),
    )


async def test_autocomplete_offers_what_the_command_then_takes(world, server, forecast):
    star, _ = stars(forecast)
    await world.tick()
    first = (await server.member.autocomplete(server.channel, "predict", "player", star.name[:-2].lower()))[0]
    for sent in ("value", "name"):
        assert "80% range" in text_of(await server.ask("predict", player=first[sent]))
    teams = await server.member.autocomplete(server.channel, "halftime", "team", "los")
    assert [team["value"] for team in teams] == ["Los Angeles Clippers", "Los Angeles Lakers"]


async def test_an_ambiguous_name_is_asked_about_in_private(server):
    question = said(await server.ask("predict", player="Juniper", scoring="yahoo"))
    choice = question.components[0]["components"][0]["options"][1]["value"]
    assert question.ephemeral
    answer = said(await server.member.select(question, [choice]))
    assert choice in text_of(answer) and "Yahoo" in text_of(answer) and not answer.ephemeral


async def test_an_error_is_private_and_quotes_the_user_harmlessly(server):
    message = said(await server.ask("predict", player="@everyone <@&1> [x](http://a.b)"))
    assert message.ephemeral and "Check the spelling" in message.content
    assert not re.search(r"@everyone|<@&|(?<!\\)\[|://", message.content)


async def test_with_a_backlog_commands_are_acknowledged_first_and_errors_stay_private(server, forecast, monkeypatch):
    monkeypatch.setattr(WorkQueue, "backed_up", True)
    mistake = await server.ask("predict", player="Nobody Atall")
    assert mistake.deferred or mistake.followups
    assert said(mistake).ephemeral and "Check the spelling" in text_of(mistake)
    assert not server.channel.history(viewer=server.admin)
    assert "80% range" in text_of(await server.ask("predict", player=stars(forecast)[0].name))


async def test_past_its_limit_a_queue_refuses_at_once():
    queue, gate = WorkQueue("test", threads=1, limit=2), threading.Event()
    waiting = [queue.submit(gate.wait) for _ in range(2)]
    with pytest.raises(NotReadyError, match="Try again"):
        queue.submit(gate.wait)
    gate.set()
    assert await asyncio.gather(*waiting) == [True, True]
    queue.close()


async def test_a_bug_is_logged_and_not_shown(world, server, monkeypatch, caplog):
    monkeypatch.setattr(projections, "predict", lambda *_, **__: 1 / 0)
    message = said(await server.ask("predict", player="anyone"))
    assert message.ephemeral and "division" not in message.content
    assert "ZeroDivisionError" in caplog.text


async def test_early_askers_hear_how_far_the_first_start_is(tmp_path):
    async with running(Settings(data_dir=tmp_path, offline=True)) as world:
        server = await world.add_server()
        world.bot.records.update(RETRAIN_JOB.name, step="Growing trees", done=0.45)
        assert "45% done (growing trees)" in text_of(await server.ask("predict", player="jokic"))
        assert "no model yet" in text_of(await server.ask("status"))


async def test_help_names_every_command_and_no_intent_is_privileged(world, server):
    listed = set(re.findall(r"/(\w+)", str(help_card().sections)))
    assert listed | {"help"} == {
        command.name for command in world.bot.tree.get_commands(type=discord.AppCommandType.chat_input)
    }
    assert "sportsdataverse" in text_of(await server.ask("help"))
    intents = world.bot.intents
    assert not (intents.members or intents.presences or intents.message_content)


async def test_a_salary_file_gives_private_lineups_and_value_picks_to_the_post(world, server, forecast):
    upload = ("DKSalaries.csv", draftkings_file(forecast))
    assert "Nobody has shared" in text_of(await server.ask("value"))
    message = said(
        await server.ask("lineup", file=upload, share=True, count=20, max_exposure=50, lock=stars(forecast)[1].name)
    )
    assert message.ephemeral and "20 lineups for DraftKings Classic" in text_of(message)
    assert len((await message.attachments[0].read()).splitlines()) == 21
    assert "points per $1,000" in text_of(await server.ask("value"))
    await server.set_up()
    await world.tick()
    assert "Best value" in text_of(await server.member.click(server.posts("Picks")[0], label="All picks"))
    assert "Nobody has shared" in text_of(await (await world.add_server("Another")).ask("value"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"x" * 2_100_000, "the limit is 2 MB"), (b"\x89PNG\0\0", "not a text file")],
    ids=["large", "image"],
)
async def test_a_wrong_upload_is_refused(server, content, cause):
    assert cause in text_of(await server.ask("lineup", file=("file.csv", content)))


async def test_heavy_commands_cool_down_for_each_user(server):
    answers = [text_of(await server.ask("lineup", file=("a.csv", b"no"))) for _ in range(5)]
    assert ["Try again in" in answer for answer in answers] == [False] * 4 + [True]
    assert "Try again in" not in text_of(await server.ask("lineup", by=server.admin, file=("a.csv", b"no")))
