"""draft next, sheet, grades and keepers."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.terminal.leagues import LeagueScoring, Slots, open_league
from bot.cli.terminal.options import AsJson
from bot.cli.terminal.session import open_forecast
from engine.core.errors import InputError
from engine.domain.draft import DraftKind

if TYPE_CHECKING:
    from bot.extensions.draft.seats import Seat
    from engine.forecast.current import Forecast

draft = typer.Typer()

Host = Annotated[str | None, typer.Option("--host", help="espn, sleeper, fantrax or pasted; none for plain rules.")]
Id = Annotated[str | None, typer.Option("--id", help="The league's id or address; for pasted, a folder of rosters.")]
Team = Annotated[str | None, typer.Option("--team", help="Your team, in the league or the pick history.")]
Slot = Annotated[int | None, typer.Option("--slot", min=1, max=30, help="Your place in round 1.")]
Teams = Annotated[int | None, typer.Option("--teams", min=2, max=30, help="How many teams draft. [12]")]
Kind = Annotated[DraftKind | None, typer.Option("--kind", case_sensitive=False, help="[snake]")]
Budget = Annotated[int | None, typer.Option("--budget", min=40, max=9999, help="Each team's, in an auction. [200]")]
Picks = Annotated[
    Path | None, typer.Option("--picks", help="The pick history, or one name a line in order, with any price after it.")
]


@draft.command("next")
def next_pick(
    host: Host = None,
    league_id: Id = None,
    team: Team = None,
    slot: Slot = None,
    picks: Picks = None,
    bought: Annotated[str | None, typer.Option(help="In an auction, your own buys, like 'Jokic $70'.")] = None,
    player: Annotated[str | None, typer.Option(help="In an auction, the player who is up.")] = None,
    scoring: LeagueScoring = None,
    slots: Slots = None,
    teams: Teams = None,
    kind: Kind = None,
    budget: Budget = None,
    as_json: AsJson = False,
) -> None:
    """Whom to take now, or what to bid."""
    from bot.cli.terminal.output import show
    from bot.extensions.draft.advice import next_advice

    forecast, seat = _open(host, league_id, scoring, slots, teams, kind, budget, team, slot, picks, bought)
    if seat.room.done:
        raise InputError("You have no pick left. `sixthman draft grades` shows how you did.")
    show(*next_advice(forecast, seat.room, player), as_json)


@draft.command()
def sheet(
    out: Annotated[Path | None, typer.Option(help="Write the whole sheet to this CSV file.")] = None,
    host: Host = None,
    league_id: Id = None,
    scoring: LeagueScoring = None,
    slots: Slots = None,
    teams: Teams = None,
    budget: Budget = None,
    as_json: AsJson = False,
) -> None:
    """A cheat sheet in the league's scoring."""
    from bot.cli.terminal.output import show
    from bot.extensions.draft.report_cards import SHEET_FILE, sheet_card
    from engine.advice.draft.cheat_sheet import cheat_sheet

    forecast, seat = _open(host, league_id, scoring, slots, teams, None, budget)
    rows = cheat_sheet(forecast, seat.room.league)
    card = sheet_card(rows, seat.room, forecast)
    if out:
        out.write_bytes(card.files[SHEET_FILE])
    show({"players": rows}, card, as_json)


@draft.command()
def grades(
    host: Host = None,
    league_id: Id = None,
    team: Team = None,
    slot: Slot = None,
    picks: Picks = None,
    scoring: LeagueScoring = None,
    slots: Slots = None,
    teams: Teams = None,
    kind: Kind = None,
    budget: Budget = None,
    as_json: AsJson = False,
) -> None:
    """How each team drafted."""
    from bot.cli.terminal.output import show
    from bot.extensions.draft.report_cards import grades_card
    from engine.advice.draft.grades import draft_grades

    forecast, seat = _open(host, league_id, scoring, slots, teams, kind, budget, team, slot, picks)
    room = seat.room
    graded = draft_grades(forecast, room.league)
    named = [{"team": room.name_of(one.team_key), **vars(one)} for one in graded]
    show({"grades": named}, grades_card(graded, room, forecast), as_json)


@draft.command()
def keepers(
    players: Annotated[str | None, typer.Argument(help="Like 'Sengun R5, Maxey R3' or 'Sengun $12'.")] = None,
    most: Annotated[int | None, typer.Option(min=1, help="How many you may keep.")] = None,
    host: Host = None,
    league_id: Id = None,
    team: Team = None,
    slot: Slot = None,
    scoring: LeagueScoring = None,
    slots: Slots = None,
    teams: Teams = None,
    budget: Budget = None,
    as_json: AsJson = False,
) -> None:
    """Whom to keep, at what cost."""
    from bot.cli.terminal.output import show
    from bot.extensions.draft.keeping import keeper_advice
    from bot.extensions.draft.report_cards import keepers_card

    forecast, seat = _open(host, league_id, scoring, slots, teams, None, budget, team, slot)
    kept, room = keeper_advice(forecast, seat.room, seat.membership.own_team, players, most)
    show({"keepers": kept}, keepers_card(kept, room, forecast), as_json)


def _open(
    host: str | None,
    league_id: str | None,
    scoring: str | None,
    slots: str | None,
    teams: int | None,
    kind: DraftKind | None,
    budget: int | None,
    team: str | None = None,
    slot: int | None = None,
    picks: Path | None = None,
    bought: str | None = None,
) -> "tuple[Forecast, Seat]":
    from dataclasses import replace

    from bot.app.state.leagues import Place
    from bot.extensions.draft import changes
    from bot.extensions.draft.board import Board
    from bot.extensions.draft.seats import Seat
    from bot.extensions.league.membership import Membership
    from engine.advice.league.preferences import NO_PREFERENCES
    from engine.domain.league import pasted_league
    from engine.domain.typed_rules import parse_rules
    from engine.sources.pages import MAX_BYTES
    from engine.sources.uploads.sheets import as_text, read_upload

    if bool(host) != bool(league_id):
        raise InputError("Give both --host and --id, or neither.")
    text = as_text(read_upload(picks, MAX_BYTES), picks.name) if picks else ""
    if host and league_id:
        forecast, league = open_league(host, league_id, scoring, slots, teams)
    else:
        rules, forecast = parse_rules(scoring or "draftkings", slots), open_forecast()
        league = pasted_league(forecast.nba, rules, [])
    own = league.find_team(team) if team and league.teams else None
    seat = Seat(Membership(league, own, NO_PREFERENCES, bool(host), Place(0)), Board(), forecast.nba, bool(host))
    seat = changes.set_up(seat, forecast, slot=slot, teams=teams, kind=kind, budget=budget)
    if bought:
        seat = changes.type_picks(seat, forecast, bought, None, mine=True)
    if text.strip():
        seat = changes.paste_picks(seat, forecast, text)
        typer.echo("\n".join(seat.notices), err=True)
    if team and not own:
        seat = replace(seat, board=replace(seat.board, team=seat.room.league.find_team(team).name))
    return forecast, seat
