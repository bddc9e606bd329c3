# The office kitchen of the SayCan paper: five places and fifteen objects.
version: 1
skills: mobile_manipulator
robot: {at: user}
places:
  - {name: user, furniture: person, pose: {x: 0.0, y: 0.0, yaw: 3.1416}}
  - {name: table, furniture: desk, pose: {x: 1.3, y: -0.7, yaw: -1.5708}}
  - {name: close counter, furniture: cabinet, pose: {x: 0.6, y: 0.9, yaw: 1.5708}}
  - {name: far counter, furniture: cabinet, pose: {x: 2.1, y: 0.9, yaw: 1.5708}}
  - {name: trash can, furniture: bin, pose: {x: 3.1, y: 0.9, yaw: 1.5708}}
objects:
  - {name: coke, at: table}
  - {name: pepsi, at: table}
  - {name: 7up, at: table}
  - {name: redbull, at: table}
  - {name: grapefruit soda, at: table}
  - {name: energy bar, at: table}
  - {name: apple, at: close counter}
  - {name: tea, at: close counter}
  - {name: jalapeno chips, at: close counter}
  - {name: multigrain chips, at: close counter}
  - {name: rice chips, at: close counter}
  - {name: kettle chips, at: far counter}
  - {name: lime soda, at: far counter}
  - {name: water bottle, at: far counter}
  - {name: sponge, at: far counter}
