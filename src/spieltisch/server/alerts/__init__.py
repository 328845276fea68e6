"""Alerts that reach people while their page is closed."""
