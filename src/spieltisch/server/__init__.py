"""Tables, their storage and the JSON API. It names no game and draws no page."""
