"""How large outside data may be. Real games stay far below each limit."""

from spieltisch.engine.errors import N_, BadInput, Translatable

MAX_RECORD_BYTES = 2_000_000
MAX_MOVES = 20_000
MAX_VALUES = 5_000
"""In a position or in the options."""
MAX_DEPTH = 8
MAX_TEXT = 200


def check_json(data: object, what: str) -> None:
    """Raise `BadInput` unless this is plain JSON data of modest size. Stops at the limit."""

    def refusal(sentence: str, **values: object) -> BadInput:
        return BadInput(sentence, what=Translatable(what), **values)

    waiting = [(data, 0)]
    values = 1
    while waiting:
        value, depth = waiting.pop()
        if isinstance(value, dict | list):
            values += len(value)
            if values > MAX_VALUES:
                raise refusal(N_("%(what)s may hold at most %(most)s values."), most=MAX_VALUES)
            if depth >= MAX_DEPTH:
                raise refusal(N_("%(what)s may be nested at most %(most)s deep."), most=MAX_DEPTH)
            parts = [*value, *value.values()] if isinstance(value, dict) else value
            waiting += [(part, depth + 1) for part in parts]
        elif isinstance(value, str):
            if len(value) > MAX_TEXT:
                sentence = N_("%(what)s may hold texts of at most %(most)s characters.")
                raise refusal(sentence, most=MAX_TEXT)
        elif value is not None and not isinstance(value, int | float):
            sentence = N_("%(what)s may hold only JSON data, not a %(kind)s.")
            raise refusal(sentence, kind=type(value).__name__)
