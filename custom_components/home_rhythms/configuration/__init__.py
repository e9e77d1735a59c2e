"""What a user sets, and how it is checked.

options               Every option with its limits; `config_flow` shows them
watch_schema          A watch's fields, as a subentry, an action and the panel give them
watch_flow            The dialog that adds or changes a watch
sequence_choice       Its field for choosing a sequence
form_number           A number field whose limits the step checks
settings              The config entry as the engine's `Settings` and a `Selection`
renames               Keeps the entity ids in options and watches up to date
observation_filter    The entities and areas that a trigger or a condition is limited to
"""
