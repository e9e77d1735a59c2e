"""State changes in; events, readings and observed time out.

taxonomy   The words of event types, and the table that turns states into them
extractor  Follows one entity's states
numbers    Follows one sensor's readings
runs       Finds an appliance's runs in what it draws
impossible Blanks readings that cannot be true
slots      Summarises readings by slot
units      Conversions between units
"""
