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

alert:
  fields:
    priority:
      selector:
        select:
          translation_key: alert_priority
          multiple: true
          options:
            - urgent
            - notable
    cleared:
      required: true
      default: false
      selector:
        boolean:

run_finished:
  fields:
    entity_id:
      selector:
        entity:
          multiple: true
          filter:
            domain: sensor
            device_class: power
    area_id:
      selector:
        area:
          multiple: true

got_up: {}

watch_late:
  fields:
    entity_id:
      selector:
        entity:
          multiple: true
          filter:
            integration: home_rhythms
            domain: sensor
            device:
              model_id: watch
    area_id:
      selector:
        area:
          multiple: true

watch_done:
  target:
    entity:
      - integration: home_rhythms
        domain: sensor
        # Only watches have this flag. See sensor/watches.py.
        supported_features:
          - notify.NotifyEntityFeature.TITLE
