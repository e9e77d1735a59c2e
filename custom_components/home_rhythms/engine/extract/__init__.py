"""State changes in; events, readings and observed time out.

taxonomy   The words of event types, and the table that turns states into them
vocabulary The codes under which an entity's words are stored
extractor  Follows one entity's states, and passes over their glitches
states     Thermostats, covers, people and robots, whose words take more than the table
presses    Joins a button's reports into presses
battery    Says when a battery is low
numbers    Follows one sensor's readings
runs       Finds an appliance's runs in what it draws
impossible Blanks readings that cannot be true
slots      Summarises readings by slot
units      Conversions between units
"""
