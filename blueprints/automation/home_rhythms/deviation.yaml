blueprint:
  name: "Home Rhythms: notify on a deviation"
  description: >-
    Notifies once when the home, an area or an appliance starts to behave unusually.
  domain: automation
  homeassistant:
    min_version: 2026.10.0
  input:
    kinds:
      name: What to notify of
      default: [unusually_quiet, unusually_active, signature_changed, layout_changed]
      selector:
        select:
          multiple: true
          options:
            - { value: unusually_quiet, label: Unusually quiet }
            - { value: unusually_active, label: Unusually active }
            - { value: signature_changed, label: An appliance or a reading has changed }
            - { value: layout_changed, label: A room's layout has changed }
            - { value: trend, label: "A change in nights, mornings or outings" }
            - { value: drift, label: A slow drift }
            - { value: dormant, label: A routine has stopped }
            - { value: burst, label: Something happens far more often than usual }
            - { value: left_on, label: Something is left open or on }
            - { value: sensor_fault, label: A sensor is not working }
    areas:
      name: Areas
      description: Leave empty for the whole home.
      default: []
      selector:
        area:
          multiple: true
    notify:
      name: How to notify
      description: >-
        Any actions, such as a notification to a phone. They can use `{{ title }}` and
        `{{ message }}`.
      default:
        - action: persistent_notification.create
          data:
            title: "{{ title }}"
            message: "{{ message }}"
      selector:
        action:

variables:
  kinds: !input kinds

triggers:
  - trigger: home_rhythms.unusually_quiet
    options: &where
      area_id: !input areas
  - trigger: home_rhythms.unusually_active
    options: *where
  - trigger: home_rhythms.signature_changed
    options: *where
  - trigger: home_rhythms.layout_changed
    options: *where
  - trigger: home_rhythms.trend
    options: *where
  - trigger: home_rhythms.drift
    options: *where
  - trigger: home_rhythms.dormant
    options: *where
  - trigger: home_rhythms.burst
    options: *where
  - trigger: home_rhythms.left_on
    options: *where
  - trigger: home_rhythms.sensor_fault
    options: *where

conditions:
  - condition: template
    value_template: >-
      {{ trigger is undefined or trigger.observation is undefined
      or trigger.observation.kind in kinds }}

actions:
  - variables:
      title: Something is unusual
      # "Run actions" has no trigger.
      message: >-
        {{ trigger.observation.summary if trigger is defined and trigger.observation is defined
        else "This is a sample. Fridge: running for 5 hours without a rest." }}
  - sequence: !input notify

mode: queued
max: 50
