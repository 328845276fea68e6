"""What any game is: seats, actions, chance, events, views and records."""
