"""Plain values that every other layer shares.

arrays      Names for the kinds of array
clock       Moments, days and the home's wall clock
spans       Sets of time
entities    Entities, event types and rows of states
readings    Numeric readings in slots of ten minutes
findings    Observations and their kinds
situations  What is worth an alert
appliances  What makes a run of an appliance
days        A day's night and outings
messages    What is to be said, in no language yet
settings    All that a user can set, watches included
errors      Errors that a person can act on
"""
