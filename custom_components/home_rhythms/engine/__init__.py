"""The engine of Home Rhythms. It knows nothing of Home Assistant, and never reads the clock.

model/        The plain types that everything shares
readers/      History files to recordings
extract/      State changes to events, observed time and readings
intake/       The one way into the store
store/        The SQLite file
history/      The stored past, as it was known at a moment
stats/        Statistics on arrays
scoring/      From scores to deviations, for occupancy, signatures and radio
detectors/    What learns from the history, and raises observations
alerts/       Observations into the few things that are worth an interruption
memory/       Facts, and answers to questions
suggestions/  Automations to review: suggested, or drafted from a finding
ledger        Opens, updates and closes observations
identity      Lets one keep its id when it is learned anew
outbox        Those that have yet to be announced
progress      How far the checks and cycles have come
scene         All that a detector or a report is given
schedule      When cycles are due
pipeline      Runs the cycles and the checks
replay        Runs them over a recording
report/       Findings as JSON and HTML
text/         The catalogue of sentences, and its writer
upkeep/       Forgetting, correcting, exporting and importing
cli/          The command line
"""
