"""Not Alone, by Ghislain Masson. The rules and our rulings are in docs/not-alone.md.

Start reading at `rounds.py`. Places, cards and seats are numbers, and sets of them are bits.
"""
