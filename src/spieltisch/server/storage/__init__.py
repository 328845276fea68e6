"""The database is the truth: a change is committed before anybody hears of it."""
