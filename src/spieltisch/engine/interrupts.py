"""Lets Ctrl-C stop a compiled loop. This module must stay interpreted."""


def check_signals() -> None:
    """Python handles signals, and switches threads, only when it enters interpreted code."""
