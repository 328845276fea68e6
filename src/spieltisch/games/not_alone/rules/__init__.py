"""The rules. Start reading at `rounds`. Cards and seats are numbers, and sets of them are bits."""
