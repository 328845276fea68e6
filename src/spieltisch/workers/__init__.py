"""Worker processes for the server's bots and coach, the lab's games, and training.

They are plain subprocesses. `multiprocessing`, and so the pools built on it, would run the
caller's script again in each worker, and cannot start from a Dask worker.
"""
