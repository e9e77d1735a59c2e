"""Findings as the JSON that actions, the panel and the command line return.

alerts           Alerts, and what has been quietened
observations     Observations
patterns         A-then-B patterns
folding          Which of them are folded away, and why
suggestions      Suggestions
sequences        Routines of three or more steps
sequence_titles  What each is called, and their order through the day
rhythms          Rhythms, their ranking and the actogram
watches          Watches' states and previews
watch_offers     What can be watched, and ready-made watches
occupancy        Each place's activity, and what is normal there
signatures       Signatures, layout and radio
baselines        Picks among those two for a sensor, an area or the home
appliances       What has been learned of each appliance, and its runs
sites            Where each entity is taken to be
days             Days, and the rooms' roles
measures         Each measure of the days over weeks
summary          A period's days against an earlier period's
facts            Facts and conflicts
questions        What can be asked without typing
week             The weekly summary
lists            Paging and searching
pages            One page of each kind, for the panel, the card and the HTML report
alert_pages      The same for alerts, with their evidence
day_pages        The same for days and the summary
card_choices     What the card can draw
snapshot         All that the entities and conditions show, in one read
diagnosis        Diagnostics, with no names and no times
html             The self-contained web page
"""
