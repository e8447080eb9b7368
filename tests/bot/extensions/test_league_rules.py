from tests.bot.conftest import text_of
from tests.espn_league_payloads import espn_league, serve_espn_league


async def test_typed_rules_correct_a_host_and_add_up_until_reset(server, loopback, forecast):
    async def rules(**options):
        return text_of(await server.ask("league rules", by=server.admin, **options)).replace("\xa0", " ")

    serve_espn_league(loopback, espn_league(forecast))
    await server.ask("league link", by=server.admin, host="espn", league_id="77")
    await rules(slots="C Flx BNx10 IL+", format="Game Pick", claims_clear="Wed 1pm", keepers="3", budget=50)
    card = await rules(lineup_lock="weekly, at the first game", trade_deadline="Mar 6", position_limits="C=4")
    for typed in (
        *("Game Pick", "C, UTIL, bench ×10", "1 IL+ slot", "Locks weekly", "At most 4 C", "Bids from a $50 budget"),
        *("Trades close Mar 6", "Keeper league, 3 each"),
    ):
        assert f"✏️ {typed}" in card
    assert "✅ PTS 1" in card and "claims clear Wed at 1 pm" in card
    assert "category leagues only" in await rules(format="each category")
    card = await rules(reset="slots")
    assert "✅ UTIL ×10" in card and "✏️ Game Pick" in card
