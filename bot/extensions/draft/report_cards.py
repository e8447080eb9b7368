"""The cheat sheet, keepers and grades, worded."""

from collections.abc import Sequence

from bot.cards.card import Card
from bot.cards.words import counted, listed, plain
from bot.extensions.draft.cards import about, chances, footer, unbroken
from bot.extensions.draft.room import Room
from engine.advice.draft.answers import Grade, GradedPick, Keeper, SheetRow
from engine.core.spreadsheets import csv_bytes
from engine.domain.teams import team_code
from engine.forecast.current import Forecast

SHEET_FILE = "cheat-sheet.csv"
TOP = 10


def sheet_card(rows: Sequence[SheetRow], room: Room, forecast: Forecast) -> Card:
    top = [
        f"{place}. **{plain(row.player.name)}** · {about(row.player, forecast)} · ${row.price}"
        for place, row in enumerate(rows[:TOP], 1)
    ]
    lines = [f"{counted(len(rows), 'player')} in your scoring, with tiers, ADP and auction prices."]
    files = {SHEET_FILE: sheet_csv(rows, room)}
    return Card("Your cheat sheet", lines, {"The top": top}, footer(room, forecast), files=files)


def sheet_csv(rows: Sequence[SheetRow], room: Room) -> bytes:
    stats = list(rows[0].line) if rows else []
    measure = "G-score" if room.league.rules.categories else "Points"
    header = ["Rank", "Tier", "Player", "Team", "Positions", "ADP", "Price", "Value", "Games", f"{measure} a game"]
    body = [
        [
            *(place, row.tier, row.player.name, team_code(row.player.team_id), "/".join(row.player.positions)),
            "" if row.player.adp is None else round(row.player.adp, 1),
            *(row.price, round(row.value, 2), round(row.player.games), round(row.player.per_game, 2)),
            *(round(row.line[stat], 3 if "%" in stat else 1) for stat in stats),
        ]
        for place, row in enumerate(rows, 1)
    ]
    # Without the byte order mark, Excel garbles accented names.
    return csv_bytes([[*header, *stats], *body], "utf-8-sig")


def keepers_card(keepers: Sequence[Keeper], room: Room, forecast: Forecast) -> Card:
    def amount(number: int) -> str:
        return f"${number}" if room.auction else f"round {number}"

    def row(keeper: Keeper) -> str:
        cost = "No cost" if keeper.cost is None else f"Costs {amount(keeper.cost)}"
        amounts = f"{unbroken(cost)} · {unbroken(f'worth {amount(keeper.worth)}')}"
        return f"**{plain(keeper.player.name)}** · {about(keeper.player, forecast)}\n{amounts}"

    kept = [one for one in keepers if one.keep]
    names = [one.player.name for one in kept]
    title = f"Keep {', '.join(names)}" if 0 < len(kept) <= 3 else f"Keep these {len(kept)}" if kept else "Keep nobody"
    gain = sum(one.gain for one in kept)
    lines = [f"That is **${gain:.0f}** of auction value more than the cost would draft."]
    sections = {"Keep": [*map(row, kept)], "Let go": [row(one) for one in keepers if not one.keep][:TOP]}
    return Card(
        title, lines if kept else ["The draft offers more for the same cost."], sections, footer(room, forecast)
    )


def grades_card(grades: Sequence[Grade], room: Room, forecast: Forecast) -> Card:
    def noted(label: str, pick: GradedPick | None) -> list[str]:
        where = pick and unbroken(f"at pick {pick.number}" if pick.price is None else f"for ${pick.price}")
        return [f"{label}: {plain(pick.player.name)} {where}"] if pick else []

    own = next((one for one in grades if room.own_team and one.team_key == room.own_team.key), None)
    lead = own or grades[0]
    title = f"Your draft: {lead.letter}" if own else f"Best draft: {room.name_of(lead.team_key)}"
    lines = [
        *([f"Number {grades.index(lead) + 1} of {len(grades)} teams."] if own else []),
        f"By my forecasts: {chances(lead.outlook, room)}",
        *noted("Best value", lead.best_value),
        *noted("Biggest reach", lead.biggest_reach),
        "These odds flatter a team that drafted on my advice.",
        *([] if room.over else ["The draft is not over, so these may change."]),
    ]
    table = [
        f"**{one.letter}** {'**You**' if one is own else plain(room.name_of(one.team_key))} · "
        + chances(one.outlook, room).rpartition(" · ")[2]
        for one in grades
    ]
    sections = {"Every team": table, "Your team": listed([pick.name for pick in room.own_picks], 20)}
    return Card(title, lines, sections, footer(room, forecast))
