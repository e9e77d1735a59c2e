"""How state changes get into the store.

selection          Which entities are followed, and what is known of each
meters             Which meters are among them
energy_sources     Which power sensors measure the home's supply
listener           Holds their state changes in memory, on the event loop
sites              What the registries say of where each is
callers            The rules that tell a machine's doing from a person's
origins            Applies them to live changes
recorded_origins   Applies them to the recorder's
brightness         The brightness that a light is given
state_rows         One state as both ways in hand it to the engine
writer             Takes what the listener holds, and has it written
write_queue        Writes each batch in one transaction, or keeps it for the next try
pending_imports    The time in which nobody was listening
recorder_import    Fills that time from the recorder
statistics         Reads the long-term statistics
statistics_import  Fills what is left of it from long-term statistics
recorder_backlog   Whether the recorder has written all that it heard
recorder_reader    The queries on the recorder's database
"""
