"""Replays auctions: `python -m benchmarks.auction 2024 espn 12`, for a season, a scoring and a count.

One team bids the advice's limits against eleven simulated managers. Then the same auction is held again with that team
bidding the price that ADP implies. Rosters stay as bought, start their best lineups, and score their real box scores.
It reads the store in SIXTHMAN_DATA_DIR, and keeps its models there, under `replays/`.
"""

import json
import sys
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from bot.cli.terminal.session import open_context
from engine.advice.draft.auction import best_bids
from engine.advice.draft.auction_room import AuctionRoom
from engine.advice.draft.board import Board
from engine.advice.draft.mock import simulated_nomination, simulated_picks, simulated_sale
from engine.domain.counts import stat_lines_of
from engine.domain.draft import Draft, DraftKind, DraftStatus
from engine.domain.league import USUAL_TEAMS, FantasyTeam, League, pasted_league
from engine.domain.slots import fill_slots
from engine.domain.typed_rules import parse_rules
from engine.evaluation.backtests.replay import Replay
from engine.forecast.current import Forecast

Bidder = Callable[[Forecast, League, int], int]


def advised_limit(forecast: Forecast, league: League, athlete_id: int) -> int:
    bid = best_bids(forecast, league, league.teams[0], athlete_id=athlete_id).bid
    return bid.limit if bid else 0


def usual_price(forecast: Forecast, league: League, athlete_id: int) -> int:
    """The plain rule: what his ADP implies, with the money left in the room."""
    room = AuctionRoom.of(Board(forecast, league))
    return round(room.prices()[room.board.ids[room.free] == athlete_id][0])


def hold_auction(forecast: Forecast, league: League, bidder: Bidder, seed: int) -> League:
    team, draft = league.teams[0], Draft(DraftKind.AUCTION)
    while draft.status != DraftStatus.OVER:
        league = replace(league, draft=draft)
        if sum(pick.team_key == team.key for pick in draft.picks) == league.rules.roster_size:
            draft = simulated_picks(forecast, league, team, seed)
        else:
            player = simulated_nomination(forecast, league, seed)
            draft = simulated_sale(forecast, league, team, player, bidder(forecast, league, player), seed)
    return replace(league, draft=draft)


def weeks_won(replay: Replay, board: Board) -> float:
    """The first team's share, had it played every rival in every week."""
    box, league, measures = replay.box.query("minutes > 0"), board.league, board.measures
    worth = board.table.games.mean @ board.table.games.value_weights
    totals = np.zeros((len(board.held), len(league.periods), len(measures.items)))
    for team, rows in enumerate(board.held.values()):
        games = box[box.athlete_id.isin(board.ids[rows])]
        items, players = measures.count(stat_lines_of(games)), games.athlete_id.map(league.row_of).to_numpy()
        fits = {row: board.rules.fits(league.spot(row).positions) for row in rows}
        for day, at in games.groupby("day").indices.items():
            seated = fill_slots(worth[players[at], None], np.array([fits[row] for row in players[at]]))
            in_week = [period.first_day <= day.date() <= period.last_day for period in league.periods]
            totals[team, in_week] += items[at][[player for player, _ in seated]].sum(axis=0)
    categories = np.sign(measures.margins(totals[0], totals[1:])).sum(axis=-1)
    return float((np.sign(categories).mean() + 1) / 2)


def main(season: int, scoring: str, auctions: int) -> None:
    context = open_context()
    replay = Replay.kept(context.history(), season, context.data_dir / "replays", lambda *_: None)
    forecast = replay.forecast(replay.box.day.min().date(), replay.history.rosters)
    teams = [FantasyTeam(str(seat), f"Seat {seat + 1}", ()) for seat in range(USUAL_TEAMS)]
    league = pasted_league(forecast.nba, parse_rules(scoring), teams)
    advice, plain = np.array(
        [
            [
                weeks_won(replay, Board(forecast, hold_auction(forecast, league, bidder, seed)))
                for seed in range(auctions)
            ]
            for bidder in (advised_limit, usual_price)
        ]
    )
    error = (advice - plain).std(ddof=1) / np.sqrt(auctions)
    print(json.dumps({"advice": advice.mean().round(3), "plain": plain.mean().round(3), "error": error.round(3)}))


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2], int(sys.argv[3]))
