"""Home Assistant's device classes, for the domains in which the class decides what is read."""

from ..extract.taxonomy import MONITOR_CLASS

_BINARY_SENSOR = """
    battery battery_charging carbon_monoxide cold connectivity door garage_door gas glass_break heat
    light lock moisture motion moving occupancy opening plug power presence problem running safety
    smoke sound tamper update vibration window
"""
_SENSOR = """
    absolute_humidity apparent_power aqi area atmospheric_pressure battery
    blood_glucose_concentration carbon_dioxide carbon_monoxide conductivity current data_rate
    data_size date distance duration energy energy_distance energy_storage enum frequency gas
    humidity illuminance irradiance moisture monetary nitrogen_dioxide nitrogen_monoxide
    nitrous_oxide ozone ph pm1 pm10 pm25 pm4 power power_factor precipitation
    precipitation_intensity pressure radon reactive_energy reactive_power signal_strength
    sound_pressure speed sulphur_dioxide temperature temperature_delta timestamp uptime
    volatile_organic_compounds volatile_organic_compounds_parts voltage volume volume_flow_rate
    volume_storage water weight wind_direction wind_speed
"""
DEVICE_CLASSES = {
    "binary_sensor": _BINARY_SENSOR.split(),
    "sensor": [*_SENSOR.split(), MONITOR_CLASS],
}
