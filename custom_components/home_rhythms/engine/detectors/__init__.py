"""What is learned and noticed: one package for each kind of finding, listed in `registry`.

A detector may use what another offers in its `__init__`, and nothing else of it.
"""
