"""What the two residents do, day by day."""

from home_rhythms_engine.model.clock import MINUTE, weekday
from home_rhythms_engine.model.entities import Origin

from .diary import Diary

# The story: how many days before today each change came.
BINS_FORGOTTEN_DAYS_AGO = 15
PIANO_GIVEN_UP_DAYS_AGO = 10
LATER_MORNINGS_DAYS_AGO = 26
LATER_EVENINGS_DAYS_AGO = 21
WINDOW_LEFT_OPEN_DAYS_AGO = 1
GARDEN_WORKS_DAYS_AGO = 3
SLEEPLESS_DAYS_AGO = 5
MORE_NIGHT_TRIPS_DAYS_AGO = 20

_FRIDAY, _SATURDAY = 4, 5
_BIN_WEEKDAYS = (0, 3)


def live_a_day(diary: Diary, day: int) -> None:
    days_ago, workday = diary.today - day, weekday(day) <= _FRIDAY
    later = 1.1 if days_ago <= LATER_MORNINGS_DAYS_AGO else 0
    up = diary.at(day, (6.2 if workday else 7.4) + later, 7)
    out = diary.at(day, 8.6 if workday else 11.5, 8 if workday else 25)
    back = diary.at(day, 17.5 if workday else 14.5, 22)
    bed = diary.at(day, 22.8, 14)
    _potter(diary, _get_up(diary, up), out)
    if workday or diary.chance(0.7):
        _go_out(diary, out, back)
    else:
        _potter(diary, out, back)
    _potter(diary, back + 3 * MINUTE, bed)
    _spend_the_evening(diary, day, bed)
    _do_chores(diary, day)
    if days_ago == SLEEPLESS_DAYS_AGO:
        _potter(diary, diary.at(day, 0.7), diary.at(day, 5.2), pause_minutes=4)
    elif diary.chance(0.25):
        _use_bathroom(diary, diary.at(day, 3, 60), 2 * MINUTE)


def get_up_more_at_night(diary: Diary) -> None:
    """Over ten nights, trips to the bathroom grow from hardly any to two or three a night."""
    for day in diary.days:
        days_ago = diary.today - day
        grown = min((MORE_NIGHT_TRIPS_DAYS_AGO - days_ago) / 10, 1)
        for hour in (0.8, 2.6, 4.4):
            if days_ago != SLEEPLESS_DAYS_AGO and diary.chance(0.8 * grown):
                _use_bathroom(diary, diary.at(day, hour, 18), diary.between(2, 4) * MINUTE)


def move(diary: Diary, room: str, at: float) -> None:
    diary.pulse(f"binary_sensor.{room}_motion", at, diary.between(20, 40))


def _use_bathroom(diary: Diary, at: float, seconds: float) -> None:
    move(diary, "bathroom", at)
    diary.pulse("light.bathroom", at + diary.between(0.2, 0.6), seconds, Origin.AUTOMATION)


def _get_up(diary: Diary, up: float) -> float:
    """Returns when breakfast is over."""
    move(diary, "bedroom", up)
    _use_bathroom(diary, up + diary.between(2, 5) * MINUTE, 10 * MINUTE)
    kitchen = up + diary.between(16, 24) * MINUTE
    move(diary, "kitchen", kitchen)
    if diary.chance(0.95):
        cupboard = kitchen + diary.between(1, 6) * MINUTE
        diary.pulse("binary_sensor.coffee_cupboard", cupboard, diary.between(5, 12))
        diary.pulse("switch.coffee_machine", cupboard + diary.between(20, 45), 6 * MINUTE)
    if diary.chance(0.97):
        diary.pulse("binary_sensor.medicine_cabinet", up + diary.between(25, 40) * MINUTE, 20)
    return kitchen + 8 * MINUTE


def _potter(diary: Diary, start: float, end: float, pause_minutes: float = 9) -> None:
    """Wander from room to room."""
    rooms = {"living_room": 5, "kitchen": 4, "hall": 2, "bedroom": 1, "bathroom": 1}
    at = start
    while (at := at + MINUTE + diary.random.expovariate(1 / (pause_minutes * MINUTE))) < end:
        [room] = diary.random.choices(list(rooms), list(rooms.values()))
        if room == "bathroom":
            _use_bathroom(diary, at, diary.between(2, 4) * MINUTE)
        else:
            move(diary, room, at)
        if room == "kitchen" and diary.chance(0.35):
            diary.pulse(
                "binary_sensor.fridge_door", at + diary.between(5, 50), diary.between(4, 20)
            )


def use_front_door(diary: Diary, at: float) -> None:
    diary.note("lock.front_door", at, "unlocked")
    diary.pulse("binary_sensor.front_door", at + diary.between(2, 6), diary.between(6, 14))
    diary.note("lock.front_door", at + diary.between(25, 200), "locked")


def _go_out(diary: Diary, out: float, back: float) -> None:
    first_out = out - diary.between(10, 25) * MINUTE
    last_back = back + diary.between(30, 80) * MINUTE
    for person, leaves, returns in (
        ("resident_1", out, back),
        ("resident_2", first_out, last_back),
    ):
        move(diary, "hall", leaves - diary.between(50, 150))
        use_front_door(diary, leaves)
        diary.note(f"person.{person}", leaves + diary.between(2, 4) * MINUTE, "not_home")
        diary.note(f"person.{person}", returns - diary.between(1, 3) * MINUTE, "home")
        use_front_door(diary, returns)
        move(diary, "hall", returns + diary.between(7, 13))
        if diary.chance(0.9):
            diary.pulse("light.hall", returns + diary.between(14, 35), diary.between(3, 9) * MINUTE)


def _spend_the_evening(diary: Diary, day: int, bed: float) -> None:
    if diary.chance(0.9):
        later = 1.5 if diary.today - day <= LATER_EVENINGS_DAYS_AGO else 0
        television = diary.at(day, 19.3 + later, 12)
        diary.note("media_player.television", television, "playing")
        diary.note("media_player.television", bed - diary.between(2, 3) * MINUTE, "off")
        if diary.chance(0.92):
            lamp = television + diary.between(8, 45)
            diary.pulse("light.reading_lamp", lamp, bed - lamp - diary.between(50, 100))
    _use_bathroom(diary, bed, 6 * MINUTE)
    move(diary, "bedroom", bed + diary.between(7, 12) * MINUTE)


def _do_chores(diary: Diary, day: int) -> None:
    days_ago = diary.today - day
    if days_ago > BINS_FORGOTTEN_DAYS_AGO and weekday(day) in _BIN_WEEKDAYS:
        diary.pulse("binary_sensor.bin_store_door", diary.at(day, 19.5, 12), 50)
    if days_ago > PIANO_GIVEN_UP_DAYS_AGO:
        diary.pulse(
            "binary_sensor.piano_lid", diary.at(day, 19, 12), diary.between(20, 35) * MINUTE
        )
    if days_ago == WINDOW_LEFT_OPEN_DAYS_AGO:
        diary.note("binary_sensor.pantry_window", diary.at(day, 18.5), "on")
    works = 0 < days_ago <= GARDEN_WORKS_DAYS_AGO
    for _ in range(14 if works else diary.random.choice((0, 1, 1, 2))):
        diary.pulse("binary_sensor.garden_door", diary.at(day, diary.between(18, 22)), 25)
    if weekday(day) == _SATURDAY:
        cleaning = diary.at(day, 10, 15)
        diary.note("vacuum.robot", cleaning, "cleaning")
        diary.note("vacuum.robot", cleaning + diary.between(40, 55) * MINUTE, "docked")
