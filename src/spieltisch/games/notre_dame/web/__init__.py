"""Notre Dame on the table."""

from spieltisch.web.notre_dame.board import NotreDameBoard

BOARD = NotreDameBoard
