blueprint:
  name: "Home Rhythms: weekly digest"
  description: >-
    Once a week, lists what was noticed in the last seven days and what is still going on, the
    most important first.
  domain: automation
  homeassistant:
    min_version: 2026.10.0
  input:
    weekday:
      name: Day
      default: sun
      selector:
        select:
          options:
            - { value: mon, label: Monday }
            - { value: tue, label: Tuesday }
            - { value: wed, label: Wednesday }
            - { value: thu, label: Thursday }
            - { value: fri, label: Friday }
            - { value: sat, label: Saturday }
            - { value: sun, label: Sunday }
    time:
      name: Time
      default: "18:00:00"
      selector:
        time:
    send_when_empty:
      name: Also send when there is nothing to report
      default: false
      selector:
        boolean:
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
  send_when_empty: !input send_when_empty

triggers:
  - trigger: time
    at: !input time
    weekday: !input weekday

actions:
  - action: home_rhythms.get_weekly_summary
    data:
      limit: 20
    response_variable: week
  # "Run actions" has no trigger, and should show something.
  - condition: template
    value_template: "{{ week.total > 0 or send_when_empty or trigger.platform is none }}"
  - variables:
      title: "{{ week.title }}"
      message: "{{ week.message }}"
  - sequence: !input notify

mode: single
