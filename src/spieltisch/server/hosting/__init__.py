"""The server as a process: its socket, its addresses and its memory."""
