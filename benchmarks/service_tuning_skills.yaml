# The workshop skills of service_tuning.jsonl. A place has `kind` (drill, grinder, charger, booth); an object may be
# `wooden`, `abrasive`, `rechargeable` or have a `blade`. Only what has been sanded can be varnished.
version: 1
extends: mobile_manipulator
robot: a mobile robot with one arm that carries, sands, drills, varnishes, sharpens and charges things

skills:
  sand:
    text: sand the {object}
    arguments: {object: object}
    only: [object.wooden]
    requires: [robot.holding.abrasive, object.at == robot.at]
    effects: [object.sanded = true]
    server: sand
  drill:
    text: drill a hole in the {object} at the drill press
    arguments: {object: object}
    requires: [robot.holding == object, robot.at.kind == 'drill']
    effects: [object.drilled = true]
    server: drill
  varnish:
    text: varnish the {object} in the spray booth
    arguments: {object: object}
    only: [object.wooden]
    requires: [robot.holding == object, robot.at.kind == 'booth', object.sanded]
    effects: [object.varnished = true]
    server: varnish
  sharpen:
    text: sharpen the {object} on the grinder
    arguments: {object: object}
    only: [object.blade]
    requires: [robot.holding == object, robot.at.kind == 'grinder']
    effects: [object.sharpened = true]
    server: sharpen
  charge:
    text: charge the {object} at the charging dock
    arguments: {object: object}
    only: [object.rechargeable]
    requires: [robot.holding == object, robot.at.kind == 'charger']
    effects: [object.charged = true]
    server: charge

goals:
  sanded:
    text: "{object} sanded"
    arguments: {object: object}
    only: [object.wooden]
    holds: [object.sanded]
  drilled:
    text: "{object} drilled"
    arguments: {object: object}
    holds: [object.drilled]
  varnished:
    text: "{object} varnished"
    arguments: {object: object}
    only: [object.wooden]
    holds: [object.varnished]
  sharpened:
    text: "{object} sharpened"
    arguments: {object: object}
    only: [object.blade]
    holds: [object.sharpened]
  charged:
    text: "{object} charged"
    arguments: {object: object}
    only: [object.rechargeable]
    holds: [object.charged]
