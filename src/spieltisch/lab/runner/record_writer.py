"""Writes the records of games and faults. No file that is already there is replaced."""

import itertools
from pathlib import Path

from spieltisch.engine import records
from spieltisch.engine.errors import N_, BadInput, system_cause
from spieltisch.lab.runner.outcome import BotFault, Outcome
from spieltisch.lab.runner.plan import Plan


class RecordWriter:
    def __init__(self, plan: Plan, folder: Path | None) -> None:
        self._plan = plan
        self._folder = folder or Path()
        if folder is not None:
            folder.mkdir(parents=True, exist_ok=True)
            if any(folder.glob(f"{plan.game}-[0-9]*.json")):
                sentence = N_("%(folder)s already holds records of %(game)s. Name another.")
                raise BadInput(sentence, folder=folder, game=plan.game)

    def save(self, outcome: Outcome) -> None:
        if outcome.record is not None:
            digits = len(str(self._plan.games))
            path = self._folder / f"{self._plan.game}-{outcome.number + 1:0{digits}}.json"
            unfinished = path.with_suffix(".part")  # Ctrl-C must not leave half a record.
            unfinished.write_text(records.dumps(outcome.record), encoding="utf-8")
            unfinished.replace(path)

    def save_fault(self, fault: BotFault) -> BadInput:
        """Returns an error that also says where the files are."""
        if fault.record is None:
            return fault
        paths = (self._folder / f"{self._plan.game}-fault-{n}.json" for n in itertools.count(1))
        path = next(p for p in paths if not (p.exists() or p.with_suffix(".txt").exists()))
        stack = path.with_suffix(".txt")
        sentence = N_("%(fault)s The record is in %(file)s.")
        try:
            path.write_text(records.dumps(fault.record), encoding="utf-8")
            if fault.details:
                stack.write_text(fault.details, "utf-8", "backslashreplace")
                sentence = N_("%(fault)s The record is in %(file)s, the bot's stack in %(stack)s.")
        except OSError as error:
            sentence = N_("%(fault)s The record cannot be saved as %(file)s: %(cause)s.")
            return BadInput(sentence, fault=fault, file=path, cause=system_cause(error))
        return BadInput(sentence, fault=fault, file=path, stack=stack)
