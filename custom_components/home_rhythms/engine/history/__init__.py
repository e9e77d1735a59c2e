"""The stored past, as far as it was known at a given moment.

view           `History`, through which everything reads the past
reported       Its part that takes the sensors at their word
tracks         The cache of arrays behind it
runs           An appliance's runs
details        A light's usual brightness, and the automations behind changes
exclusions     The periods that the user took out of learning
sites          Where each entity is
signs_of_life  Which sensors and events show that someone is about
false_absences When a phone drifted out of the home zone while its owner was in
faults         The time in which a sensor was at fault
absences       Trips, and the time that habits are not counted in
statistics     What only the shell can tell of a sensor: long-term statistics and its present state
"""

from .view import History

__all__ = ["History"]
