"""What the coordinator needs to run the engine inside Home Assistant.

worker            The one thread that uses the store, and its queue of urgent and other jobs
stepper           Takes the engine through the checks and cycles that are due
announcer         Sends what the store's outbox holds to the triggers and the event entity
risings           Tells automations that someone has got up
finished_runs     Tells them that an appliance has finished
kept_suggestions  Holds the suggestions from one cycle to the next
timers            When there is work to do
shared_task       Work that is done once for all who asked for it meanwhile
health            How the integration itself is doing
store_file        The store as a file: its faults, backups and removal
system_clock      The present moment, and noticing when the clock jumps
pacing            Lets the event loop run during long work
"""
