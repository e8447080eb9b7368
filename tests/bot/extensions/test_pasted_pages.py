"""Pages other than one roster, the buttons under a paste, and who may press them."""

import pytest

from tests.bot.conftest import said, text_of
from tests.league_payloads import draft


async def paste(server, text, by=None, **more):
    by = by or server.member
    return said(await by.submit_modal(await server.ask("league paste", by=by), {"roster": text, **more}))


@pytest.fixture
def names(forecast):
    """Three players for each of three teams, and three free agents."""
    return [[player.name for player in team] for team in draft(forecast, 4, 3)]


@pytest.fixture
def draft_page(names):
    picks = [(team, name) for three in zip(*names, strict=True) for team, name in zip(TEAMS, three, strict=False)]
    return "".join(
        f"Round {at // 3 + 1}\n" * (at % 3 == 0) + f"{at % 3 + 1}.\t{name}\t{team}\n"
        for at, (team, name) in enumerate(picks)
    )


TEAMS = ("Alley Cats", "Bricks", "Cagers")


@pytest.fixture
async def drafted(server, draft_page):
    assert "Draft results: 3 teams" in text_of(await paste(server, draft_page, server.admin))
    await server.ask("league claim", team="Alley Cats")
    return server


async def roster(server, team=None, by=None):
    return said(await server.ask("league roster", by=by, **({"team": team} if team else {})))


async def test_moves_free_agents_and_scores_keep_a_league_current(drafted, names):
    mine, theirs, _, free = names
    moves = f"Tue Jan 14\n3:12 am\nAlley Cats added {free[0]}, Bos PG from Waivers to Bench\n"
    moves += f"Alley Cats dropped {mine[0]}, Min C to Waivers"
    assert "Transactions: 2 moves" in text_of(await paste(drafted, moves))
    shown = text_of(await roster(drafted))
    assert free[0] in shown and mine[0] not in shown

    pool = await paste(drafted, "".join(f"{name}\nBOS - C\nFA\t55\n" for name in (*free[1:], theirs[0])))
    assert "3 free agents" in text_of(pool) and theirs[0] not in text_of(await roster(drafted, "Bricks"))
    assert "Undone" in text_of(await drafted.member.click(pool, label="Undo"))
    assert theirs[0] in text_of(await roster(drafted, "Bricks"))

    score = await paste(drafted, "Alley Cats\n912.5\nvs\n88\nBricks")
    assert "Alley Cats v Bricks" in (matchup := text_of(await drafted.ask("matchup"))) and "912" in matchup
    await drafted.ask("league move", add=free[1])
    assert "has changed since" in text_of(await drafted.member.click(score, label="Undo"))


async def test_a_member_renames_and_deletes_only_what_is_his(drafted):
    async def rename(team, name):
        form = await drafted.member.click(await roster(drafted, team), label="Rename")
        return text_of(await drafted.member.submit_modal(form, {"name": name}))

    await drafted.ask("league claim", by=drafted.admin, team="Bricks")
    assert "Another member manages Bricks" in await rename("Bricks", "Losers")
    assert "Dunkers: 3 players" in await rename(None, "Dunkers")
    assert "Manage Server" in text_of(await drafted.member.click(await roster(drafted, "Cagers"), label="Delete team"))
    assert "Dunkers is deleted" in text_of(await drafted.member.click(await roster(drafted), label="Delete team"))
    shown = text_of(await drafted.ask("league show"))
    assert "Bricks" in shown and "Cagers" in shown and "Dunkers" not in shown


async def test_only_an_admin_changes_or_deletes_the_league(drafted, draft_page):
    assert "Manage Server" in text_of(await paste(drafted, draft_page))
    for command, options in {"unlink": {}, "channel": {}, "new": {"name": "Mine"}, "rules": {"teams": 8}}.items():
        assert "Manage Server" in text_of(await drafted.ask(f"league {command}", **options)), command
    question = said(await drafted.ask("league unlink", by=drafted.admin))
    assert "Delete this league?" in text_of(question) and "Bricks" in text_of(await drafted.ask("league show"))
    assert "Unlinked" in text_of(await drafted.admin.click(question, label="Delete the league"))
    assert "Bricks" not in text_of(await drafted.ask("league show"))
