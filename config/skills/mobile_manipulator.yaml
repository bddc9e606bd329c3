# A wheeled base with one arm. Where two skills lead to a goal equally fast, the earlier one is used.
version: 1

skills:
  find:
    text: find the {object}
    arguments: {object: object}
    requires: [object.at != robot]
    effects: [robot.at = object.at]
    server: navigate
    affordance: distance
  go:
    text: go to the {place}
    arguments: {place: place}
    effects: [robot.at = place]
    server: navigate
    affordance: distance
  pick:
    text: pick up the {object}
    arguments: {object: object}
    requires: [not robot.holding, object.at == robot.at]
    effects: [robot.holding = object, object.at = robot]
    server: pick
    affordance: value
  place:
    text: put down the {object}
    arguments: {object: object}
    requires: [robot.holding == object, robot.at]
    effects: [robot.holding = nothing, object.at = robot.at]
    server: place

goals:
  move:
    text: "{object} to {place}"
    arguments: {object: object, place: place}
    holds: [object.at == place]
  hold:
    text: "{object} in gripper"
    arguments: {object: object}
    holds: [robot.holding == object]
  visit:
    text: go to {place}
    arguments: {place: place}
    holds: [robot.at == place]
