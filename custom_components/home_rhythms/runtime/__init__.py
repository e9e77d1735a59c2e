"""What the coordinator needs to run the engine inside Home Assistant.

worker          Runs jobs on the store one at a time, off the event loop
timers          When to check
outbox          New observations on their way to the triggers and the event entity
health          How the integration itself is doing
store_file      The store as a file: its faults, backups and removal
system_clock    The present moment, and noticing when the clock jumps
pacing          Lets the event loop run during long work
"""
