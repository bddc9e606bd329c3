# The office kitchen with several of some things, for requests that count.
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
  - {name: coke, at: table, looks_like: red can}
  - {name: coke, at: table, looks_like: red can}
  - {name: coke, at: table, looks_like: red can}
  - {name: apple, at: table, looks_like: red apple}
  - {name: apple, at: table, looks_like: red apple}
  - {name: apple, at: table, looks_like: red apple}
  - {name: sponge, at: close counter, looks_like: yellow sponge}
  - {name: sponge, at: close counter, looks_like: yellow sponge}
  - {name: rice chips, at: close counter, looks_like: blue bag}
  - {name: rice chips, at: close counter, looks_like: blue bag}
  - {name: water bottle, at: far counter, looks_like: light blue bottle}
  - {name: tea, at: far counter, looks_like: brown bottle}
  - {name: energy bar, at: far counter, looks_like: purple bar}
