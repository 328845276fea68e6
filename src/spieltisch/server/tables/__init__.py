"""Tables: their model, the repository that holds them, the commands, and what viewers see."""
