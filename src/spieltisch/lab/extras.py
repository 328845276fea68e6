"""Libraries that only some commands need."""

from importlib.util import find_spec


def require(module: str, extra: str, purpose: str) -> None:
    if find_spec(module) is None:
        raise ValueError(
            f'{purpose} needs the package {module}. In the checkout, run: pip install ".[{extra}]"'
        )
