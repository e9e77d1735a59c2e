"""What is stored of power sensors besides their readings."""

from ..model.appliances import Appliance, ApplianceChoice, RunRules
from .database import Store


def record_of(store: Store, key: int) -> Appliance:
    """What has been learned of a power sensor. Before anything has, its rules are the defaults."""
    return store.shelf(Appliance).get(str(key)) or Appliance((key,), 0.0, 0.0)


def choice_of(store: Store, key: int) -> ApplianceChoice:
    """What the user has set for a power sensor."""
    return store.shelf(ApplianceChoice).get(str(key)) or ApplianceChoice((key,))


def rules_of(store: Store, key: int, now: float) -> RunRules:
    """The rules at a moment, with what the user has set, even if no reading has come since."""
    record = record_of(store, key)
    learned = record.learned if now >= record.learned_at else record.rules_at(now)
    return choice_of(store, key).over(learned, store.entities[key].is_appliance)
