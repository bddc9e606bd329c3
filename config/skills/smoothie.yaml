# A fixed robot at a blender, for the symbolic world. Each skill has a server of its own.
version: 1
robot: a fixed robot that fills and works a blender

skills:
  put_in:
    text: put one {object} in the {place}
    arguments: {object: object, place: place}
    only: [place.blender]
    requires: [object.at != place, not place.closed]
    effects: [object.at = place]
    server: fruit
    timeout: 20
  close_lid:
    text: close the lid of the {place}
    arguments: {place: place}
    only: [place.blender]
    effects: [place.closed = true]
    server: lid
    timeout: 20
  switch_on:
    text: switch the {place} on
    arguments: {place: place}
    only: [place.blender]
    requires: [place.closed]
    effects: [place.running = true]
    server: switch_on
    timeout: 20
  switch_off:
    text: switch the {place} off
    arguments: {place: place}
    only: [place.blender]
    effects: [place.running = false]
    server: switch_off
    timeout: 20

goals:
  move:
    text: "{object} to {place}"
    arguments: {object: object, place: place}
    only: [place.blender]
    holds: [object.at == place]
  close:
    text: shut {place}
    arguments: {place: place}
    only: [place.blender]
    holds: [place.closed]

rooms:
  - places: {board: [carrot, carrot, onion], mixer: []}
    examples:
      - {request: Drop both carrots in, goal: [carrot to mixer, carrot to mixer]}
      - {request: Add the onion and put the lid on, goal: [onion to mixer, shut mixer]}
