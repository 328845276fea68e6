"""Every kind of decision, in the order of the observation. Those of later persons come last."""

from . import cards, carriage, persons, plague, sectors

FIRST_QUESTIONS = [
    *(cards.KEEP_CARD, cards.PLAY_CARD, sectors.FETCH, sectors.DONATION, sectors.MOVE_FRIEND),
    *(carriage.DRIVE_CARRIAGE, carriage.COLLECT, sectors.INN_REWARD, persons.HIRE_PERSON),
    *(question for person in persons.PERSONS if person.since == 1 for question in person.questions),
    plague.LOSE_CUBE,
]
_LATER = [question for person in persons.LATER_PERSONS for question in person.questions]
QUESTIONS = {question.kind: question for question in (*FIRST_QUESTIONS, *_LATER)}
