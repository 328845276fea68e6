"""Not Alone on the table."""

from spieltisch.web.not_alone.board import NotAloneBoard

BOARD = NotAloneBoard
