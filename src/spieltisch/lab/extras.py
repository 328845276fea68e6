"""Libraries that only some commands need."""

from importlib.util import find_spec

from spieltisch.engine.errors import N_, BadInput, Translatable


def require(module: str, extra: str, purpose: str) -> None:
    if find_spec(module) is None:
        sentence = N_("%(purpose)s needs the package %(module)s. In the checkout, run: %(command)s")
        command = f'pip install ".[{extra}]"'
        raise BadInput(sentence, purpose=Translatable(purpose), module=module, command=command)
