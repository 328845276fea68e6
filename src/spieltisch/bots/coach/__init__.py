"""The coach's judgement, as plain data. `spieltisch.i18n.coach` puts it into words."""

from spieltisch.bots.coach.moves import best_moves
from spieltisch.bots.coach.review import costliest_moves, course, judge_seat

__all__ = ["best_moves", "costliest_moves", "course", "judge_seat"]
