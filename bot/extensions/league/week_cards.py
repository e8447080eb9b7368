"""The card of /week."""

from bot.cards.card import Card
from bot.cards.words import counted, listed, plain
from bot.extensions.league.league_card import UNMATCHED
from bot.extensions.league.wording import NO_BREAK, category_amounts, dates, injury_note, league_footer, unit
from engine.advice.league.week_schedule import Night, PlayerWeek, Week
from engine.advice.valuation.league_forecast import LeagueForecast


def week_card(week: Week, league: LeagueForecast) -> Card:
    rules, games = league.rules, sum(player.games for player in week.players)
    title = f"{plain(week.team)}: {dates(league.league, league.forecast.today, week.periods_ahead)}"
    footer = league_footer(league.league, league.forecast)
    if not games and not any(player.in_hand for player in week.players):
        empty = "None of these players has a game left this week." if week.players else "This roster is empty."
        return Card(title, [empty], {UNMATCHED: listed(week.unmatched)}, footer)
    lines = [
        f"**{week.total:.0f} {unit(rules)}** "
        + ("in all, one game each" if rules.one_game_a_week else f"from {counted(games, 'game')}")
    ]
    if week.startable < 0.99 * week.total:
        lines.append(f"Your slots have room for {week.startable:.0f} of that.")
    light = [f"{night.day:%a}" for night in week.nights if night.light]
    if light and not (rules.lock.weekly or rules.one_game_a_week):
        lines.append(f"Light nights, best for adds: {', '.join(light)}")
    sections = {
        "Players": list(map(_player, week.players)),
        "Locked out of this week's lineup": listed(week.locked_out),
        "Still to come": [category_amounts(week.categories)] if week.categories else [],
        "By day": [line for night in week.nights for line in _night(night)],
        "Playoff games, by round": _playoffs(week.players),
        UNMATCHED: listed(week.unmatched),
    }
    return Card(title, lines, sections, footer)


def _player(player: PlayerWeek) -> str:
    expected = f", {player.expected_games:.1f} expected" if player.expected_games < 0.7 * player.games else ""
    in_hand = "" if player.in_hand is None else f" · {player.in_hand:g}{NO_BREAK}in{NO_BREAK}hand"
    games = counted(player.games, "game") + (injury_note(player.injury) or expected)
    return f"**{player.mean:.0f}** {plain(player.player)} · {games}{in_hand}"


def _night(night: Night) -> list[str]:
    line = f"**{night.day:%a} {night.day.day}** · {night.playing} of yours · {counted(night.nba_games, 'NBA game')}"
    return [line, *(f"No room for {names}" for names in listed(night.no_room))]


def _playoffs(players: list[PlayerWeek]) -> list[str]:
    """Players with the same schedule share a line, the fullest first."""
    schedules = {tuple(player.playoff_games) for player in players if any(player.playoff_games)}
    return [
        f"**{'-'.join(map(str, games))}** "
        + listed([player.player for player in players if tuple(player.playoff_games) == games])[0]
        for games in sorted(schedules, key=lambda games: (sum(games), games), reverse=True)
    ]
