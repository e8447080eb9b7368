"""The money and the spots left in an auction, and the prices that they imply."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from engine.advice.draft.board import Board
from engine.advice.draft.market import market_prices


@dataclass
class AuctionRoom:
    board: Board
    # By team's key.
    money: dict[str, int]
    spots: dict[str, int]
    held: dict[str, list[int]]
    # Rows, in the order that they usually go.
    free: np.ndarray

    @classmethod
    def of(cls, board: Board) -> Self:
        money, spots = dict.fromkeys(board.held, board.draft.budget), dict.fromkeys(board.held, board.rounds)
        for pick in board.draft.picks:
            money[pick.team_key] -= pick.price or 0
            spots[pick.team_key] = max(0, spots[pick.team_key] - 1)
        return cls(board, money, spots, {key: list(rows) for key, rows in board.held.items()}, board.free)

    @property
    def bidders(self) -> list[str]:
        return [key for key, spots in self.spots.items() if spots]

    def most_allowed(self, key: str) -> int:
        """With a dollar kept for each other spot."""
        return max(1, self.money[key] - self.spots[key] + 1) if self.spots[key] else 0

    def prices(self) -> np.ndarray:
        """[free player]. Nobody sells for more than a dollar over what the second richest team can bid."""
        board, money = self.board, sum(self.money[key] for key in self.bidders)
        prices = market_prices(board.value[self.free], board.places[self.free], sum(self.spots.values()), money)
        return prices.clip(max=sorted([0, *map(self.most_allowed, self.spots)])[-2] + 1)

    def inflation(self) -> float:
        """The money left over what the players left were worth, both beyond a dollar a spot."""
        spots, money = sum(self.spots.values()), sum(self.money[key] for key in self.bidders)
        worth = np.sort(self.board.dollars[self.free])[::-1][:spots].sum() - spots
        return float(max(1, money - spots) / max(1, worth))

    def sell(self, row: int, key: str, price: int) -> None:
        self.money[key] -= price
        self.spots[key] -= 1
        self.held[key].append(row)
        self.free = self.free[self.free != row]
