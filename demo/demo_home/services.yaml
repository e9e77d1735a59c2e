set_state:
  name: Set state
  description: Makes one of the demo's entities report a state.
  fields:
    entity_id:
      name: Entity
      required: true
      selector:
        entity:
          integration: demo_home
    state:
      name: State
      required: true
      example: "on"
      selector:
        text:
