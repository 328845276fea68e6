"""Bots that misbehave, or that show what they were given."""

import os
import re


class Plain:
    def __init__(self, seed):
        self.decisions = 0

    def choose(self, seen):
        self.decisions += 1
        return seen.legal_actions()[0]


class Crashing(Plain):
    def choose(self, seen):
        raise KeyError(str(seen.view()))


class Cheating(Plain):
    def choose(self, seen):
        return seen.parse_action("hire:monk")


class Exiting(Plain):
    def choose(self, seen):
        os._exit(1)


class Hanging(Plain):
    def choose(self, seen):
        print("hanging", flush=True)
        # Compiled code that never lets another thread run.
        re.fullmatch("(a+)+b", "a" * 80)


class Echoing(Plain):
    def say(self, seen):
        print("A bot may print.")
        heard = [line["phrase"] for line in seen.talk() if line["seat"] != seen.seat]
        return heard[-1] if heard else "no such phrase"


class Counting(Plain):
    def say(self, seen):
        return "thanks" if self.decisions == 3 else None
