"""Every extension, in the order of their switches in /setup. `admin` builds /setup from the rest, so it comes last."""

from bot.extensions.admin import extension as admin
from bot.extensions.draft import extension as draft
from bot.extensions.league import extension as league
from bot.extensions.lineups import extension as lineups
from bot.extensions.live import extension as live
from bot.extensions.picks import extension as picks
from bot.extensions.players import extension as players

EXTENSIONS = (players.setup, picks.setup, live.setup, league.setup, draft.setup, lineups.setup, admin.setup)
