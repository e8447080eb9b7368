from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from sqlalchemy import select

from bot.app.context import Context
from bot.app.state.leagues import Place
from bot.app.state.schema import LeagueLink, Manager
from bot.app.state.servers import forget_member, forget_server
from bot.extensions.league.changes import editing
from bot.extensions.league.pasting import save_page
from tests.league_payloads import draft


def test_changes_at_once_are_all_kept_and_forgetting_deletes_the_roster(settings, forecast):
    pages = ["\n".join(player.name for player in roster) for roster in draft(forecast, 4, 6)]
    with closing(Context.of(settings).open_database()) as database, ThreadPoolExecutor(4) as pool:
        database.migrate()

        def save(user):
            save_page(database, Place(1, user_id=user), pages[user - 1], f"Club {user}", forecast, admin=False)

        list(pool.map(save, (1, 2, 3, 4)))
        with database.session() as session:
            forget_member(session, 2)
        with editing(database, Place(1)) as edit:
            assert sorted(team.name for team in edit.league.teams) == ["Club 1", "Club 3", "Club 4"]
        with database.session() as session:
            assert "member-2" not in str(session.scalar(select(LeagueLink.pasted)))
            forget_server(session, 1)
            assert not session.scalar(select(LeagueLink)) and not session.scalar(select(Manager))
