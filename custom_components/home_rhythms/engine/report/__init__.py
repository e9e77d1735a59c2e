"""Findings as the JSON that actions, the panel and the command line return.

alerts        Alerts, and what has been quietened
observations  Observations
patterns      A-then-B patterns
suggestions   Suggestions
sequences     Routines of three or more steps
rhythms       Rhythms, their ranking and the actogram
watches       Watches' states and previews
watch_offers  What can be watched, and ready-made watches
occupancy     Each place's activity, and what is normal there
signatures    Signatures, layout and radio
baselines     Picks among those two for a sensor, an area or the home
days          Days, and the rooms' roles
facts         Facts and conflicts
questions     What can be asked without typing
week          The weekly summary
lists         Paging and searching
pages         One page of each kind, for the panel, the card and the HTML report
alert_pages   The same for alerts, with their evidence
snapshot      All that the entities and conditions show, in one read
diagnosis     Diagnostics, with no names and no times
html          The self-contained web page
"""
