"""A form's number whose limits the step checks, since Home Assistant words a refusal as code."""

from typing import Any

import voluptuous as vol
from homeassistant.helpers import selector


class FormNumber(selector.NumberSelector):
    """Shows its limits, and lets any number through to the step."""

    def __call__(self, data: Any) -> float:
        value: float = vol.Coerce(float)(data)
        return value


def form_number_of(rule: Any) -> FormNumber | None:
    """Return the form's field for an option's rule, if that is for a number."""
    first = rule.validators[0] if isinstance(rule, vol.All) else rule
    return FormNumber(first.config) if isinstance(first, selector.NumberSelector) else None
