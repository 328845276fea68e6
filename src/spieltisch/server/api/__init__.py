"""The JSON routes, the live connection, and the guard in front of every route."""
