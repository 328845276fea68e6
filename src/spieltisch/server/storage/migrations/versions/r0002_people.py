"""People with their devices, seats and puzzles; groups, alerts, deadlines and reviews."""

import secrets

import sqlalchemy as sa
from alembic import op

from spieltisch.server.clock import Clock

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    added = {"wake": sa.Double, "changed": sa.Double, "group_id": sa.Text, "address": sa.Text}
    for name, kind in added.items():
        op.add_column("tables", sa.Column(name, kind))
        op.create_index(f"ix_tables_{name}", "tables", [name])
    op.execute(sa.table("tables", sa.column("changed")).update().values(changed=Clock().now()))
    identity = op.create_table("identity", sa.Column("secret", sa.Text, primary_key=True))
    op.bulk_insert(identity, [{"secret": secrets.token_urlsafe(32)}])
    op.create_table(
        "people",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
    )
    op.create_table(
        "devices",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("person_id", sa.Text, sa.ForeignKey("people.id"), nullable=False, index=True),
        sa.Column("label", sa.Text, nullable=False),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("seen", sa.Double, nullable=False),
        sa.Column("subscription", sa.Text),
    )
    op.create_table(
        "codes",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("person_id", sa.Text, sa.ForeignKey("people.id"), nullable=False, index=True),
        sa.Column("expires", sa.Double),
        sa.Column("used_by", sa.Text),
    )
    op.create_table(
        "holdings",
        sa.Column("person_id", sa.Text, sa.ForeignKey("people.id"), primary_key=True),
        sa.Column("table_id", sa.Text, primary_key=True, index=True),
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("since", sa.Double, nullable=False),
    )
    op.create_table(
        "groups",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("invite", sa.Text, nullable=False),
        sa.Column("founder", sa.Text, nullable=False),
        sa.Column("webhook", sa.Text),
    )
    op.create_table(
        "members",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("group_id", sa.Text, sa.ForeignKey("groups.id"), nullable=False, index=True),
        sa.Column("person_id", sa.Text, sa.ForeignKey("people.id"), nullable=False, index=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("joined", sa.Double, nullable=False),
        sa.Column("has_left", sa.Boolean, nullable=False),
        sa.UniqueConstraint("group_id", "person_id"),
    )
    op.create_table(
        "seasons",
        sa.Column("group_id", sa.Text, sa.ForeignKey("groups.id"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("started", sa.Double, nullable=False),
    )
    op.create_table(
        "results",
        sa.Column("table_id", sa.Text, primary_key=True),
        sa.Column("group_id", sa.Text, sa.ForeignKey("groups.id"), nullable=False, index=True),
        sa.Column("season", sa.Integer, nullable=False),
        sa.Column("ended", sa.Double, nullable=False),
        sa.Column("result", sa.Text, nullable=False),
    )
    op.create_table(
        "alerts",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("table_id", sa.Text, nullable=False),
        sa.Column("device", sa.Text),
        sa.Column("group_id", sa.Text),
        sa.Column("alert", sa.Text, nullable=False),
        sa.Column("due", sa.Double, nullable=False, index=True),
        sa.Column("attempts", sa.Integer, nullable=False),
    )
    op.create_table(
        "reviews",
        sa.Column("table_id", sa.Text, primary_key=True),
        sa.Column("went_back", sa.Integer, primary_key=True),
        sa.Column("part", sa.Integer, primary_key=True),
        sa.Column("found", sa.Text, nullable=False),
    )
    op.create_table(
        "puzzles",
        sa.Column("person_id", sa.Text, sa.ForeignKey("people.id"), primary_key=True),
        sa.Column("table_id", sa.Text, primary_key=True, index=True),
        sa.Column("step", sa.Integer, primary_key=True),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("round", sa.Integer, nullable=False),
        sa.Column("added", sa.Double, nullable=False),
        sa.Column("is_solved", sa.Boolean, nullable=False),
    )
