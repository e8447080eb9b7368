"""Runs database transactions on a thread, for callers on the event loop."""

from collections.abc import Callable
from typing import TypeVar

from sqlalchemy.orm import Session

from bot.app.state.database import Database
from bot.chat.work_queue import WorkQueue

T = TypeVar("T")


class Transactions:
    def __init__(self, database: Database, queue: WorkQueue) -> None:
        self._database, self._queue = database, queue

    async def run(self, change: Callable[[Session], T]) -> T:
        def in_transaction() -> T:
            with self._database.session() as session:
                return change(session)

        return await self._queue.submit(in_transaction)
