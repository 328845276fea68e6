"""The database as the newest migration leaves it. Texts hold JSON in the shapes of `metadata`."""

import sqlalchemy as sa

metadata = sa.MetaData()

tables = sa.Table(
    "tables",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("ended", sa.Boolean, nullable=False, index=True),
    # When the server itself should have moved. If that time is long past, a process has died.
    sa.Column("due", sa.Double, index=True),
    sa.Column("sheet", sa.Text, nullable=False),
    sa.Column("header", sa.Text),
)
turns = sa.Table(
    "turns",
    metadata,
    sa.Column("table_id", sa.Text, sa.ForeignKey("tables.id"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("turn", sa.Text, nullable=False),
    sa.Column("events", sa.Text, nullable=False),
)
talk = sa.Table(
    "talk",
    metadata,
    sa.Column("table_id", sa.Text, sa.ForeignKey("tables.id"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("said", sa.Text, nullable=False),
)
