.observation: &observation
  fields:
    entity_id:
      selector:
        entity:
          multiple: true
    area_id:
      selector:
        area:
          multiple: true
    within:
      selector:
        duration:
          enable_day: true

.watch: &watch
  target:
    entity:
      - integration: home_rhythms
        domain: sensor
        # Only watches have this flag. See sensor/watches.py.
        supported_features:
          - notify.NotifyEntityFeature.TITLE
  fields:
    behavior:
      required: true
      default: any
      selector:
        automation_behavior:
          mode: condition

pattern_confirmed: *observation
pattern_unconfirmed: *observation
dormant: *observation
resumed: *observation
burst: *observation
routine_late: *observation
unusually_quiet: *observation
unusually_active: *observation
signature_changed: *observation
layout_changed: *observation
left_on: *observation
sensor_fault: *observation
trend: *observation
drift: *observation
fact_conflict: *observation
watch_is_learning: *watch
watch_is_waiting: *watch
watch_is_done: *watch
watch_is_late: *watch
watch_is_cannot_tell: *watch
