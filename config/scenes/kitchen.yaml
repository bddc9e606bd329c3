# The office kitchen of the SayCan paper: five places and fifteen objects.
version: 1
skills: mobile_manipulator
handbook: kitchen
robot: {at: user}
places:
  - {name: user, furniture: person, pose: {x: 0.0, y: 0.0, yaw: 3.1416}}
  - {name: table, furniture: desk, pose: {x: 1.3, y: -0.7, yaw: -1.5708}}
  - {name: close counter, furniture: cabinet, pose: {x: 0.6, y: 0.9, yaw: 1.5708}}
  - {name: far counter, furniture: cabinet, pose: {x: 2.1, y: 0.9, yaw: 1.5708}}
  - {name: trash can, furniture: bin, pose: {x: 3.1, y: 0.9, yaw: 1.5708}}
objects:
  - {name: coke, at: table, looks_like: red can}
  - {name: pepsi, at: table, looks_like: blue can}
  - {name: 7up, at: table, looks_like: green can}
  - {name: redbull, at: table, looks_like: silver can}
  - {name: grapefruit soda, at: table, looks_like: pink can}
  - {name: energy bar, at: table, looks_like: purple bar}
  - {name: apple, at: close counter, looks_like: red apple}
  - {name: tea, at: close counter, looks_like: brown bottle}
  - {name: jalapeno chips, at: close counter, looks_like: green bag}
  - {name: multigrain chips, at: close counter, looks_like: orange bag}
  - {name: rice chips, at: close counter, looks_like: blue bag}
  - {name: kettle chips, at: far counter, looks_like: brown bag}
  - {name: lime soda, at: far counter, looks_like: yellow-green can}
  - {name: water bottle, at: far counter, looks_like: light blue bottle}
  - {name: sponge, at: far counter, looks_like: yellow sponge}
