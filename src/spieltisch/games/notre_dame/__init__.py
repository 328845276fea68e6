"""Notre Dame, by Stefan Feld (alea, 2007), for 2 to 5 players.

The rules follow Roland Winner's short rules and the English rulebook. docs/notre-dame.md marks each
ruling, and the two stand-ins: the rats on the person cards, and the street map.

`rounds` is the place to start reading.
"""
