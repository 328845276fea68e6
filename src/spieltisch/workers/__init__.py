"""Worker processes for the server's bots and coach, the lab's games, and training.

Pebble and other pools cannot keep a bot with one worker, or time each move of a long task. They
also build on `multiprocessing`, which runs the caller's script again and fails in a Dask worker.
"""
