"""What a league's posts remember, and members' direct messages."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_LEAGUE = ["guild_id", "number"]


def _of_league(table: str) -> list[sa.schema.SchemaItem]:
    return [
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("number", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.ForeignKeyConstraint(["guild_id"], ["servers.guild_id"], name=op.f(f"fk_{table}"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            _LEAGUE, ["league_links.guild_id", "league_links.number"], name=f"fk_{table}_league", ondelete="CASCADE"
        ),
    ]


def upgrade() -> None:
    op.create_table(
        "league_notes",
        *_of_league("league_notes"),
        sa.Column("key", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("value", sa.JSON(), nullable=False),
        sa.Column("saved_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint(*_LEAGUE, "key", name=op.f("pk_league_notes")),
    )
    op.create_table(
        "subscriptions",
        *_of_league("subscriptions"),
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("kinds", sa.JSON(), nullable=False),
        sa.Column("time_zone", sa.Text(), nullable=False),
        sa.Column("quiet_from", sa.Time(), nullable=False),
        sa.Column("quiet_until", sa.Time(), nullable=False),
        sa.Column("closed_at", sa.DateTime(), nullable=True),
        sa.Column("sent", sa.BigInteger(), nullable=False),
        sa.Column("told", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("sending", sa.JSON(none_as_null=True), nullable=False),
        sa.PrimaryKeyConstraint(*_LEAGUE, "user_id", name=op.f("pk_subscriptions")),
    )
    with op.batch_alter_table("posts") as posts:
        posts.add_column(sa.Column("user_id", sa.BigInteger(), nullable=True))
        posts.add_column(sa.Column("number", sa.BigInteger(), nullable=True))
        posts.create_foreign_key("fk_posts_league", "league_links", _LEAGUE, _LEAGUE, ondelete="CASCADE")
        posts.create_index(op.f("ix_posts_user_id"), ["user_id"])
