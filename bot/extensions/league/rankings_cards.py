"""The pages of /rankings."""

from itertools import chain

from bot.cards.card import Card
from bot.cards.words import plain, signed
from bot.extensions.league.wording import NO_BREAK, dates, injury_note, league_footer, unit, unseen_teams_note
from engine.advice.league.player_rankings import Horizon, Ranked, Rankings
from engine.advice.valuation.league_forecast import LeagueForecast

PAGE = 10


def rankings_cards(rankings: Rankings, league: LeagueForecast, *, free_only: bool, page: int = PAGE) -> list[Card]:
    rules, today = league.rules, league.forecast.today
    when = {
        Horizon.WEEK: dates(league.league, today, rankings.periods_ahead),
        Horizon.SEASON: "rest of the season" if rankings.scheduled else "next season",
        Horizon.DYNASTY: "dynasty",
    }[rankings.horizon]
    later = ", with later seasons" if rankings.horizon == Horizon.DYNASTY else ""
    each = "week" if rules.one_game_a_week and rankings.scheduled else "game"
    about = f"{unit(rules).capitalize()} over a replacement player{later}.\n"
    about += f"Under each name: his average {each} × {each}s to expect."

    def row(number: int, one: Ranked) -> list[str]:
        per_game = signed(one.per_game) if rules.categories else f"{one.per_game:.1f}"
        holder = one.holder or ("free agent" if one.free else "")
        details = [
            f"{one.nba_team}{NO_BREAK}{'/'.join(one.positions)}",
            f"{per_game}{NO_BREAK}×{NO_BREAK}{round(one.games, 1 if one.games < 5 else 0):g}",
            ", ".join(one.strengths),
            plain(holder) if league.league.teams and not free_only else "",
        ]
        return [
            f"**{number}. {plain(one.player)}**{NO_BREAK}{signed(one.value, 0)}",
            " · ".join(filter(None, details)) + injury_note(one.injury),
        ]

    rows = [row(*pair) for pair in enumerate(rankings.players, 1)] or [["No player fits."]]
    title, notes = f"{'Free agents' if free_only else 'Rankings'}: {when}", unseen_teams_note(league.league) * free_only
    footer = league_footer(league.league, league.forecast, *rankings.punts)
    return [
        Card(title, [about, *chain(*rows[at : at + page]), *notes], footer=footer) for at in range(0, len(rows), page)
    ]
