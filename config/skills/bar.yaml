# A mobile bartender, for the symbolic world.
version: 1
extends: mobile_manipulator
robot: a mobile bartender with one arm that fetches things and mixes drinks

skills:
  pour:
    text: pour a measure of {object} into the {vessel}
    arguments: {object: object, vessel: object}
    only: [object.ingredient, vessel.mixer]
    requires: [robot.holding == object, vessel.at == robot.at, not vessel.closed]
    effects: [object.poured = vessel]
    server: pour
  cover:
    text: put the lid on the {object}
    arguments: {object: object}
    only: [object.mixer]
    requires: [not robot.holding, object.at == robot.at]
    effects: [object.closed = true]
    server: lid
  uncover:
    text: take the lid off the {object}
    arguments: {object: object}
    only: [object.mixer]
    requires: [not robot.holding, object.at == robot.at]
    effects: [object.closed = false]
    server: lid
  start_shaking:
    text: start shaking the {object}
    arguments: {object: object}
    only: [object.mixer]
    requires: [robot.holding == object]
    effects: [object.shaking = true]
    server: shake
  stop_shaking:
    text: stop shaking the {object}
    arguments: {object: object}
    only: [object.mixer]
    requires: [robot.holding == object, object.shaking]
    effects: [object.shaking = false, object.shaken = true]
    server: shake
  salt:
    text: salt the rim of the {object}
    arguments: {object: object}
    only: [object.glass]
    requires: [not robot.holding, object.at == robot.at, not object.filled]
    effects: [object.salted = true]
    server: salt
  strain:
    text: strain the {object} into the {glass}
    arguments: {object: object, glass: object}
    only: [object.mixer, glass.glass]
    requires:
      [robot.holding == object, object.shaken, not object.closed, glass.at == robot.at,
       not glass.filled]
    effects: [glass.filled = true, object.shaken = false]
    server: pour

goals:
  serve:
    text: full {object} served at {place}
    arguments: {object: object, place: place}
    only: [object.glass, place.guests]
    holds: [object.at == place, object.filled]
