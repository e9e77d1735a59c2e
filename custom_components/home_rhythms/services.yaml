mine:

list_patterns:
  fields:
    status:
      selector:
        select:
          translation_key: pattern_status
          options:
            - candidate
            - confirmed
            - unconfirmed
    entity_id:
      selector:
        entity:
    area:
      selector:
        area:
    text:
      selector:
        text:
    folded:
      selector:
        boolean:
    include_dismissed:
      selector:
        boolean:
    offset:
      default: 0
      selector:
        number:
          min: 0
          max: 1000000
          mode: box
    limit:
      default: 50
      selector:
        number:
          min: 1
          max: 500
          mode: box
    hour12: &hour12
      default: false
      selector:
        boolean:
    language: &language
      selector:
        language:
          languages: [en, de, nl, fr]

list_sequences:
  fields:
    status:
      selector:
        select:
          translation_key: pattern_status
          options:
            - candidate
            - confirmed
            - unconfirmed
    entity_id:
      selector:
        entity:
    area:
      selector:
        area:
    text:
      selector:
        text:
    include_dismissed:
      selector:
        boolean:
    offset:
      default: 0
      selector:
        number:
          min: 0
          max: 1000000
          mode: box
    limit:
      default: 50
      selector:
        number:
          min: 1
          max: 500
          mode: box
    hour12: *hour12
    language: *language

name_sequence:
  fields:
    id:
      required: true
      example: 3f9c2a71b0de
      selector:
        text:
    name:
      example: Going to bed
      selector:
        text:

list_rhythms:
  fields:
    pattern_type:
      selector:
        select:
          translation_key: pattern_type
          options:
            - daily
            - weekly
            - monthly
            - quarterly
            - annual
            - irregular_recurring
    dormant:
      selector:
        boolean:
    entity_id:
      selector:
        entity:
    area:
      selector:
        area:
    text:
      selector:
        text:
    offset:
      default: 0
      selector:
        number:
          min: 0
          max: 1000000
          mode: box
    limit:
      default: 50
      selector:
        number:
          min: 1
          max: 500
          mode: box
    hour12: *hour12
    language: *language

list_observations:
  fields:
    kind:
      selector:
        select:
          translation_key: observation_kind
          multiple: true
          options:
            - pattern_confirmed
            - pattern_unconfirmed
            - dormant
            - resumed
            - burst
            - routine_late
            - unusually_quiet
            - unusually_active
            - signature_changed
            - layout_changed
            - left_on
            - sensor_fault
            - trend
            - drift
            - fact_conflict
    entity_id:
      selector:
        entity:
    area:
      selector:
        area:
    start:
      selector:
        datetime:
    end:
      selector:
        datetime:
    open_only:
      selector:
        boolean:
    include_dismissed:
      selector:
        boolean:
    offset:
      default: 0
      selector:
        number:
          min: 0
          max: 1000000
          mode: box
    limit:
      default: 50
      selector:
        number:
          min: 1
          max: 500
          mode: box
    hour12: *hour12
    language: *language

get_summary:
  fields:
    start:
      selector:
        date:
    end:
      selector:
        date:
    earlier_start:
      selector:
        date:
    earlier_end:
      selector:
        date:
    hour12: *hour12
    language: *language

get_baseline:
  fields:
    entity_id:
      selector:
        entity:
          filter:
            domain: sensor
    area:
      selector:
        area:
    at:
      selector:
        datetime:
    hour12: *hour12
    language: *language

compare_expected:
  fields:
    entity_id:
      selector:
        entity:
          filter:
            domain: sensor
    area:
      selector:
        area:
    expected:
      required: true
      example: '[{"weekdays": ["mon", "tue"], "from": "06:30", "to": "08:00", "value": 21}]'
      selector:
        object:
    hour12: *hour12
    language: *language

list_runs:
  fields:
    entity_id:
      selector:
        entity:
          filter:
            domain: sensor
            device_class: power
    start:
      selector:
        datetime:
    end:
      selector:
        datetime:
    offset:
      default: 0
      selector:
        number:
          min: 0
          max: 1000000
          mode: box
    limit:
      default: 50
      selector:
        number:
          min: 1
          max: 500
          mode: box
    hour12: *hour12
    language: *language

set_appliance:
  fields:
    entity_id:
      required: true
      selector:
        entity:
          filter:
            domain: sensor
            device_class: power
    is_appliance:
      selector:
        boolean:
    running_above_watts:
      selector:
        number:
          min: 0.5
          max: 50000
          step: 0.5
          unit_of_measurement: W
          mode: box
    shortest_run_seconds:
      selector:
        number:
          min: 2
          max: 1800
          step: 1
          unit_of_measurement: s
          mode: box
    longest_pause_minutes:
      selector:
        number:
          min: 1
          max: 55
          step: 1
          unit_of_measurement: min
          mode: box

list_days:
  fields:
    start:
      selector:
        date:
    end:
      selector:
        date:
    offset:
      default: 0
      selector:
        number:
          min: 0
          max: 1000000
          mode: box
    limit:
      default: 50
      selector:
        number:
          min: 1
          max: 500
          mode: box
    hour12: *hour12
    language: *language

list_alerts:
  fields:
    priority:
      selector:
        select:
          translation_key: alert_priority
          options:
            - urgent
            - notable
    start:
      selector:
        datetime:
    end:
      selector:
        datetime:
    open_only:
      selector:
        boolean:
    offset:
      default: 0
      selector:
        number:
          min: 0
          max: 1000000
          mode: box
    limit:
      default: 50
      selector:
        number:
          min: 1
          max: 500
          mode: box
    hour12: *hour12
    language: *language

answer_alert:
  fields:
    id:
      required: true
      example: 3f9c2a71b0de
      selector:
        text:
    answer:
      required: true
      selector:
        select:
          translation_key: alert_answer
          options:
            - ok
            - snoozed
            - normal
            - not_useful
            - "yes"
            - "no"
    snooze_minutes:
      default: 120
      selector:
        number:
          min: 1
          max: 10080
          mode: box
          unit_of_measurement: min

hear_again:
  fields:
    id:
      required: true
      example: 3f9c2a71b0de
      selector:
        text:

get_weekly_summary:
  fields:
    limit:
      default: 5
      selector:
        number:
          min: 1
          max: 500
          mode: box
    hour12: *hour12
    language: *language

send_test_notification:
  fields:
    targets:
      example: notify.pixel
      selector:
        text:
          multiple: true
    urgent:
      default: false
      selector:
        boolean:

dismiss:
  fields:
    id:
      required: true
      example: 3f9c2a71b0de
      selector:
        text:

restore:
  fields:
    id:
      required: true
      example: 3f9c2a71b0de
      selector:
        text:

accept_new_normal:
  fields:
    id:
      required: true
      example: 3f9c2a71b0de
      selector:
        text:

exclude_period:
  fields:
    start:
      required: true
      selector:
        datetime:
    end:
      required: true
      selector:
        datetime:
    reason:
      selector:
        text:

forget:
  fields:
    entity_id:
      selector:
        entity:
          multiple: true
    start:
      selector:
        datetime:
    end:
      selector:
        datetime:
    everything:
      selector:
        boolean:

replace_entity:
  fields:
    old_entity_id:
      required: true
      example: binary_sensor.old_hall_motion
      selector:
        text:
    new_entity_id:
      required: true
      selector:
        entity:

get_facts:
  fields:
    subject:
      selector:
        text:
    predicate:
      example: usual_time
      selector:
        text:
    text:
      example: filter
      selector:
        text:
    source:
      selector:
        select:
          translation_key: fact_source
          options:
            - learned
            - registry
            - user
    valid_at:
      selector:
        datetime:
    known_at:
      selector:
        datetime:
    changed_from:
      selector:
        datetime:
    changed_to:
      selector:
        datetime:
    conflicts_only:
      selector:
        boolean:
    history:
      selector:
        boolean:
    offset:
      default: 0
      selector:
        number:
          min: 0
          max: 1000000
          mode: box
    limit:
      default: 50
      selector:
        number:
          min: 1
          max: 500
          mode: box
    hour12: *hour12
    language: *language

record_fact:
  fields:
    subject:
      required: true
      example: ventilation filter
      selector:
        text:
    predicate:
      required: true
      example: was
      selector:
        text:
    value:
      required: true
      example: changed
      selector:
        text:
    valid_from:
      selector:
        datetime:
    valid_to:
      selector:
        datetime:
    confidence:
      selector:
        number:
          min: 0
          max: 1
          mode: box
          step: 0.05
    occasion:
      selector:
        boolean:

correct_fact:
  fields:
    id:
      required: true
      example: 3f9c2a71b0de
      selector:
        text:
    subject:
      selector:
        text:
    predicate:
      selector:
        text:
    value:
      example: cleaned
      selector:
        text:
    valid_from:
      selector:
        datetime:
    valid_to:
      selector:
        datetime:
    confidence:
      selector:
        number:
          min: 0
          max: 1
          mode: box
          step: 0.05
    occasion:
      selector:
        boolean:

delete_fact:
  fields:
    id:
      required: true
      example: 3f9c2a71b0de
      selector:
        text:

resolve_conflict:
  fields:
    id:
      required: true
      example: 3f9c2a71b0de
      selector:
        text:
    keep:
      required: true
      selector:
        select:
          translation_key: keep
          options:
            - old
            - new
            - undecided

ask:
  fields:
    question:
      required: true
      example: When did the back door last open?
      selector:
        text:
    hour12: *hour12
    language: *language

query:
  fields:
    figure:
      required: true
      example: count
      selector:
        select:
          translation_key: query_figure
          options:
            - state
            - whether
            - held
            - throughout
            - first
            - last
            - elapsed
            - count
            - duration
            - stretch
            - longest
            - shortest
            - total
            - lowest
            - highest
            - mean
            - usual
            - summary
            - unusual
            - changes
    entity_id:
      selector:
        entity:
          multiple: true
    area:
      selector:
        area:
    device_class:
      example: window
      selector:
        text:
    event:
      example: opened
      selector:
        text:
    measure:
      selector:
        select:
          translation_key: query_measure
          options:
            - got_up
            - went_to_bed
            - sleep
            - night_trips
            - outings
            - returns
            - away
            - activity
            - entries
    fact:
      example: filter changed
      selector:
        text:
    period:
      example: last week
      selector:
        text:
    start:
      selector:
        datetime:
    end:
      selector:
        datetime:
    weekdays: &query_weekdays
      selector:
        select:
          translation_key: day_of_week
          multiple: true
          options:
            - mon
            - tue
            - wed
            - thu
            - fri
            - sat
            - sun
    per_day:
      selector:
        boolean:
    overnight:
      selector:
        boolean:
    each:
      selector:
        boolean:
    tell:
      selector:
        select:
          translation_key: query_tell
          options:
            - value
            - which
            - when
    compare_period:
      example: usual
      selector:
        text:
    compare_start:
      selector:
        datetime:
    compare_end:
      selector:
        datetime:
    compare_weekdays: *query_weekdays
    hour12: *hour12
    language: *language

preview_watch:
  fields:
    name:
      selector:
        text:
    kind:
      default: by_time
      selector:
        select:
          translation_key: watch_expectation
          options:
            - by_time
            - follows
            - recurs
            - got_up
            - sequence
    events:
      example: binary_sensor.kitchen_motion
      selector:
        text:
          multiple: true
    after:
      example: lock.front_door:unlocked
      selector:
        text:
          multiple: true
    within_minutes:
      selector:
        number:
          min: 1
          max: 576000
          mode: box
          unit_of_measurement: min
    deadline:
      selector:
        time:
    not_before:
      selector:
        time:
    not_after:
      selector:
        time:
    step_seconds:
      example: "[60, 300]"
      selector:
        object:
    weekdays:
      selector:
        select:
          translation_key: day_of_week
          multiple: true
          options:
            - mon
            - tue
            - wed
            - thu
            - fri
            - sat
            - sun
    presence:
      selector:
        entity:
          multiple: true
    days:
      default: 28
      selector:
        number:
          min: 1
          max: 400
          mode: box
    hour12: *hour12
    language: *language

draft_automation:
  fields:
    pattern_id:
      selector:
        text:
    event:
      example: light.porch:on
      selector:
        text:
    save:
      default: false
      selector:
        boolean:
    hour12: *hour12
    language: *language

list_suggestions:
  fields:
    kind:
      selector:
        select:
          translation_key: suggestion_kind
          options:
            - stopped_working
            - overridden
            - automate
    entity_id:
      selector:
        entity:
    area:
      selector:
        area:
    text:
      selector:
        text:
    include_dismissed:
      selector:
        boolean:
    include_saved:
      selector:
        boolean:
    offset:
      default: 0
      selector:
        number:
          min: 0
          max: 1000000
          mode: box
    limit:
      default: 50
      selector:
        number:
          min: 1
          max: 500
          mode: box
    hour12: *hour12
    language: *language

save_suggestion:
  fields:
    id:
      required: true
      selector:
        text:
    enabled:
      default: false
      selector:
        boolean:
    automations:
      selector:
        object:
    hour12: *hour12
    language: *language

import_history:
  fields:
    path:
      required: true
      example: /media/history.csv
      selector:
        text:
          multiple: true
    home:
      selector:
        text:
    date_order:
      selector:
        select:
          translation_key: date_order
          options:
            - dmy
            - mdy
            - ymd
    decimal:
      selector:
        select:
          translation_key: decimal
          options:
            - point
            - comma

export:
  fields:
    path:
      required: true
      example: /media/home_rhythms.zip
      selector:
        text:
