"""English and German texts, shared by the web pages and the terminal."""
