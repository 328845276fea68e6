"""Writes the arena's records. No file that is already there is replaced."""

import itertools
from pathlib import Path

from spieltisch.engine import records
from spieltisch.lab.runner.outcome import BotFault, Outcome
from spieltisch.lab.runner.plan import Plan


class Archive:
    def __init__(self, plan: Plan, folder: Path | None) -> None:
        self._plan = plan
        self._folder = folder or Path()
        if folder is not None:
            folder.mkdir(parents=True, exist_ok=True)
            if any(folder.glob(f"{plan.game}-[0-9]*.json")):
                raise ValueError(f"{folder} already holds records of {plan.game}. Name another.")

    def save(self, outcome: Outcome) -> None:
        if outcome.record is not None:
            digits = len(str(self._plan.games))
            path = self._folder / f"{self._plan.game}-{outcome.number + 1:0{digits}}.json"
            unfinished = path.with_suffix(".part")  # Ctrl-C must not leave half a record.
            unfinished.write_text(records.dumps(outcome.record), encoding="utf-8")
            unfinished.replace(path)

    def explain(self, fault: BotFault) -> str:
        """Save what there is to save, and say where it is."""
        if fault.record is None:
            return str(fault)
        paths = (self._folder / f"{self._plan.game}-fault-{n}.json" for n in itertools.count(1))
        path = next(p for p in paths if not (p.exists() or p.with_suffix(".txt").exists()))
        try:
            path.write_text(records.dumps(fault.record), encoding="utf-8")
            if not fault.details:
                return f"{fault} The record is in {path}."
            path.with_suffix(".txt").write_text(fault.details, "utf-8", "backslashreplace")
        except OSError as error:
            return f"{fault} The record cannot be saved as {path}: {error.strerror}."
        return f"{fault} The record is in {path}, the bot's stack in {path.with_suffix('.txt')}."
