"""Each member's own record of a draft."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "draft_boards",
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("number", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("season", sa.BigInteger(), nullable=False),
        sa.Column("board", sa.JSON(none_as_null=True), nullable=False),
        sa.ForeignKeyConstraint(["guild_id"], ["servers.guild_id"], name=op.f("fk_draft_boards"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("guild_id", "number", "user_id", name=op.f("pk_draft_boards")),
    )
