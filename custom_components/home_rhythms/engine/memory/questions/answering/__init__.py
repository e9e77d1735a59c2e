"""Works out the answer to a question that has been read and matched.

events       When, how many times, whether and how long; also before or after another event
event_query  Each of those for one period, minding the time that was not observed
event_log    The stored events behind them, and their evidence
averages     How often and how long, usually
facts        What is usual, what has changed, and what the user recorded
unusual      Whether anything was unusual
wording      Days, moments and periods as messages
"""
