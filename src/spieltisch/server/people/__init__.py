"""People without accounts: a key in a cookie for each device, and the seats that follow them."""
