# Our own assessment. Home Assistant awards tiers to core integrations only.
rules:
  # Bronze
  action-setup: done
  appropriate-polling:
    status: exempt
    comment: Nothing is polled. State changes are pushed, and judged every five minutes.
  brands:
    status: done
    comment: The icon ships in the integration's brand folder.
  common-modules: done
  config-flow: done
  config-flow-test-coverage: done
  dependency-transparency: done
  docs-actions: done
  docs-conditions: done
  docs-high-level-description: done
  docs-installation-instructions: done
  docs-removal-instructions: done
  docs-triggers: done
  entity-event-setup: done
  entity-unique-id: done
  has-entity-name: done
  runtime-data: done
  test-before-configure:
    status: exempt
    comment: There is no device or service to connect to.
  test-before-setup: done
  unique-config-entry: done

  # Silver
  action-exceptions: done
  config-entry-unloading: done
  docs-configuration-parameters: done
  docs-installation-parameters:
    status: exempt
    comment: The set-up asks nothing.
  entity-unavailable: done
  integration-owner:
    status: todo
    comment: The manifest names no code owner until the repository has a maintainer's account.
  log-when-unavailable: done
  parallel-updates: done
  reauthentication-flow:
    status: exempt
    comment: There is nothing to log in to.
  test-coverage:
    status: todo
    comment: >-
      The tests cover 99% of all statements, but the rule asks for 95% of each module. backup.py
      and a few of the engine's modules are below that.

  # Gold
  devices: done
  diagnostics: done
  discovery:
    status: exempt
    comment: There is nothing on the network to discover.
  discovery-update-info:
    status: exempt
    comment: There is nothing on the network to discover.
  docs-data-update: done
  docs-examples: done
  docs-known-limitations: done
  docs-supported-devices:
    status: exempt
    comment: It works on other integrations' entities, whose kinds the docs list.
  docs-supported-functions: done
  docs-troubleshooting: done
  docs-use-cases: done
  dynamic-devices: done
  entity-category:
    status: done
    comment: Every entity is a finding or a control, so none has a category.
  entity-device-class: done
  entity-disabled-by-default:
    status: exempt
    comment: No entity is noisy. Numbers move in steps, to spare the recorder.
  entity-translations: done
  exception-translations:
    status: done
    comment: The cause inside an error about a history file or a draft is in English.
  icon-translations: done
  reconfiguration-flow:
    status: exempt
    comment: The entry has options only. A watched routine can be reconfigured.
  repair-issues: done
  stale-devices: done

  # Platinum
  async-dependency:
    status: exempt
    comment: The engine and its libraries make no network request, and run in the executor.
  inject-websession:
    status: exempt
    comment: It makes no network request.
  strict-typing: done
