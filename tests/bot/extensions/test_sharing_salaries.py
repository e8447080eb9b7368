from bot.app.state.schema import SalaryFile
from bot.extensions.lineups.saved_salaries import load_salaries
from tests.bot.conftest import said, text_of
from tests.salary_files import draftkings_file, fanduel_file


async def test_an_upload_stays_its_owners(world, server, forecast):
    upload = ("DKSalaries.csv", draftkings_file(forecast))
    assert said(await server.ask("lineup", file=upload)).ephemeral
    assert said(await server.ask("value", file=upload)).ephemeral
    other_day = ("fd.csv", fanduel_file())
    assert "were not shared" in text_of(await server.ask("lineup", file=other_day, share=True, projections="site"))
    assert "cannot be shared" in text_of(await server.ask("value", file=other_day, share=True))
    with world.bot.database.session() as session:
        assert session.query(SalaryFile).count() == 0


async def test_shared_salaries_name_their_site_and_those_stored_without_consent_stay_hidden(world, server, forecast):
    await server.ask("value", file=("DKSalaries.csv", draftkings_file(forecast)), share=True)
    assert "Best value on DraftKings" in text_of(await server.ask("picks", scoring="espn"))
    with world.bot.database.session() as session:
        row = session.query(SalaryFile).one()
        row.slate = {key: value for key, value in row.slate.items() if key != "shared"}
        assert load_salaries(session, row.guild_id).salaries
    assert "Best value" not in text_of(await server.ask("picks"))
    assert "Nobody has shared" in text_of(await server.ask("value"))
