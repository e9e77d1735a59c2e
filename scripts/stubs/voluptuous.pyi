# Importing Home Assistant makes `voluptuous` another name for `probatio`.
from probatio import *  # noqa: F403
