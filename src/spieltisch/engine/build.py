"""Whether this installation runs the rules compiled or interpreted."""

from spieltisch.engine import bits

COMPILED = not (bits.__file__ or "").endswith((".py", ".pyc"))
