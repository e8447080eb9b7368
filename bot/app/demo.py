"""A simulated league in a folder of its own, for trying the bot with no network and no token."""

import shutil
from datetime import datetime, time

from bot.app.context import SIMULATED_MARK, Context
from bot.app.settings import Settings
from engine.core.clock import NEW_YORK, slate_day
from engine.core.progress import Progress, portion
from engine.sources.releases.simulated import SimulatedLeague
from engine.store.files import sole_writer


def prepare_demo(real: Context, progress: Progress) -> Context:
    """Its clock is fixed at noon today, New York time. A league made earlier today is reused."""
    folder, today = real.data_dir / "demo", slate_day(real.clock())
    noon = datetime.combine(today, time(12), NEW_YORK)
    demo = Context.of(Settings(data_dir=folder, offline=True, now=noon, database_url=None))
    mark = folder / SIMULATED_MARK
    if not (mark.exists() and mark.read_text() == str(today) and demo.snapshot()):
        if mark.exists():
            shutil.rmtree(folder)
        with sole_writer(folder):
            mark.write_text(str(today))
            progress("Simulating a league", 0, 1)
            SimulatedLeague(today).publish(folder / "releases", noon)
            demo.sync(portion(progress, 0.05, 0.15), str(folder / "releases"))
            demo.train(portion(progress, 0.15, 1))
    return demo
