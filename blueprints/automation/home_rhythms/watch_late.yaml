blueprint:
  name: "Home Rhythms: notify when a watched routine is late"
  description: >-
    Notifies once each time a watched routine runs late. It supports a person's judgement, and
    is not a medical or safety device.
  domain: automation
  homeassistant:
    min_version: 2026.10.0
  input:
    watches:
      name: Watched routines
      description: Leave empty for all of them.
      default: []
      selector:
        entity:
          multiple: true
          filter:
            integration: home_rhythms
            domain: sensor
            device:
              model_id: watch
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

triggers:
  - trigger: home_rhythms.watch_late
    options:
      entity_id: !input watches

actions:
  - variables:
      title: A routine is late
      # "Run actions" has no trigger.
      message: >-
        {{ trigger.observation.summary if trigger is defined and trigger.observation is defined
        else "This is a sample. Morning is late: the kettle hasn't turned on by 09:15." }}
  - sequence: !input notify

mode: queued
max: 50
