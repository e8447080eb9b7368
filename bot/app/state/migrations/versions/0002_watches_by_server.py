"""What each server was last told of a followed player, and when each member's pick was made."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("member_picks", sa.Column("picked_at", sa.DateTime(), nullable=True))
    last_seen = op.get_bind().execute(
        sa.text(
            "SELECT DISTINCT follows.guild_id, athlete_id, game_id, injuries, injuries_at, chance FROM watches"
            " JOIN follows ON kind = 'player' AND subject_id = athlete_id"
            " JOIN servers ON servers.guild_id = follows.guild_id AND channel_id IS NOT NULL"
        ).columns(injuries_at=sa.DateTime())
    )
    # Each server starts from the last poll, so that only what has changed since is announced.
    rows = [
        {
            "guild_id": seen.guild_id,
            "athlete_id": seen.athlete_id,
            "status": dict(entry.split(":") for entry in seen.injuries.split(",") if entry).get(str(seen.athlete_id)),
            "chance": seen.chance,
            "told_at": seen.injuries_at,
            "seen_at": seen.injuries_at,
            "game_id": seen.game_id,
            "untold_points": 0,
        }
        for seen in last_seen
    ]
    op.drop_table("watches")
    watches = op.create_table(
        "watches",
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("athlete_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("status", sa.Text(), nullable=True),
        sa.Column("chance", sa.Double(), nullable=False),
        sa.Column("told_at", sa.DateTime(), nullable=False),
        sa.Column("untold_points", sa.Double(), nullable=False),
        sa.Column("sending", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("seen_at", sa.DateTime(), nullable=False),
        sa.Column("game_id", sa.BigInteger(), nullable=False),
        sa.Column("team_id", sa.BigInteger(), nullable=True),
        sa.Column("teammates", sa.Text(), nullable=True),
        sa.Column("mean", sa.Double(), nullable=True),
        sa.ForeignKeyConstraint(["guild_id"], ["servers.guild_id"], name=op.f("fk_watches"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("guild_id", "athlete_id", name=op.f("pk_watches")),
    )
    op.bulk_insert(watches, rows)
