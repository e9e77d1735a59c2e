"""State changes in; events, readings and observed time out.

taxonomy   The words of event types, and the table that turns states into them
vocabulary The codes under which an entity's words are stored
extractor  Follows one entity's states, and passes over their glitches
states     Thermostats, covers, people and robots, whose words take more than the table
presses    Joins a button's reports into presses
battery    Says when a battery is low
numbers    Follows one sensor's readings
power      The same for a power sensor, with false_zeros and appliances
appliances Follows a power sensor: runs finds its runs, draws keeps its recent draw, and
           run_learning learns from that how to find them
impossible Blanks readings that cannot be true
slots      Summarises readings by slot
units      Conversions between units
"""
