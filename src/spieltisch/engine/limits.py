"""How large outside data may be. Real games stay far below each limit."""

MAX_RECORD_BYTES = 2_000_000
MAX_MOVES = 20_000
MAX_VALUES = 5_000
"""In a position or in the options."""
MAX_DEPTH = 8
MAX_TEXT = 200


def check_json(data: object, what: str) -> None:
    """Raise `ValueError` unless this is plain JSON data of modest size. Stops at the limit."""
    waiting = [(data, 0)]
    values = 1
    while waiting:
        value, depth = waiting.pop()
        if isinstance(value, dict | list):
            values += len(value)
            if values > MAX_VALUES:
                raise ValueError(f"{what} may hold at most {MAX_VALUES} values.")
            if depth >= MAX_DEPTH:
                raise ValueError(f"{what} may be nested at most {MAX_DEPTH} deep.")
            parts = [*value, *value.values()] if isinstance(value, dict) else value
            waiting += [(part, depth + 1) for part in parts]
        elif isinstance(value, str):
            if len(value) > MAX_TEXT:
                raise ValueError(f"{what} may hold texts of at most {MAX_TEXT} characters.")
        elif value is not None and not isinstance(value, int | float):
            raise ValueError(f"{what} may hold only JSON data, not a {type(value).__name__}.")
