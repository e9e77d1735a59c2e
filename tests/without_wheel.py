"""A pytest plugin that hides what only the wheel installs, as an installation by HACS lacks it."""

import sys

sys.modules.update(home_rhythms_engine=None, tzlocal=None)
