"""Bots as users write them, well and badly."""

import os
import random
import re
import sys
import time

import numpy as np


class First:
    def __init__(self, seed):
        self.seed = seed

    def choose(self, seen):
        return seen.legal_actions()[0]


class Unseeded(First):
    """Ignores its seed, prints, and answers with names from a set or NumPy's numbers."""

    def choose(self, seen):
        print("thinking")
        if random.random() < 0.5:
            return np.random.choice(seen.legal_actions())
        return {seen.action_name(action) for action in seen.legal_actions()}.pop()


class Diarist(First):
    built = []  # noqa: RUF012

    def __init__(self, seed):
        super().__init__(seed)
        self.seats, self.heard = set(), []
        self.built.append(self)

    def say(self, seen):
        return "hello" if seen.seat == 0 else None

    def choose(self, seen):
        self.seats.add(seen.seat)
        self.heard = seen.talk()
        return super().choose(seen)


class Faulty(First):
    """Fails at its fifth move in seat 0."""

    moves = 0

    def choose(self, seen):
        self.moves += 1
        return self.fail(seen) if self.moves == 5 and seen.seat == 0 else super().choose(seen)


class Crashes(Faulty):
    def fail(self, seen):
        return {}["plan"]


class Exits(Faulty):
    def fail(self, seen):
        sys.exit(0)


class Dies(Faulty):
    def fail(self, seen):
        os._exit(7)


class Cheats(Faulty):
    def fail(self, seen):
        return "hire:monk" if seen.view()["phase"] == "draft" else "keep:bank"


class Forgets(Faulty):
    def fail(self, seen):
        return None


class Loops(Faulty):
    def fail(self, seen):
        re.match("(a+)+b", "a" * 99)  # Endless, and in native code.


class Swears(First):
    def say(self, seen):
        return "bother"


class Waits(Faulty):
    def fail(self, seen):
        print(f"waiting in {os.getpid()}", flush=True)
        time.sleep(600)


class Broken(First):
    def __init__(self, seed):
        raise RuntimeError("no weights")
