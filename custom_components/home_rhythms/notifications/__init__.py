"""Tells the people whom the user has chosen of alerts, and of the week.

choice        The options: who is told, and when not
targets       The phones, notify entities and notify actions that can be told, and sending to one
notices       What is said, and how each companion app is asked to show it
deliveries    What has been sent to whom, as it is stored
plan          What is due, from the alerts and the deliveries
notifier      Sends what is due, and tries again
buttons       Turns a pressed button into an answer
websocket     The commands with which the panel chooses who is told
"""
