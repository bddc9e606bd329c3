# How a simulator builds the furniture of ../furniture.yaml. Lengths are metres; x points away from
# the robot, from the middle of the front edge on the floor. `size` is a part's full extent and `at`
# its centre.
version: 2

floor: [dcc7a6, d3bc98]
wall: c3d8d2

parts:
  desk: &desk
    - {size: [0.52, 1.04, 0.035], at: [0.26, 0, 0.6825], colour: b98a5a, solid: true}
    - {size: [0.44, 0.96, 0.05], at: [0.26, 0, 0.64], colour: 3d4148}
    - {size: [0.04, 0.04, 0.66], at: [0.05, 0.47, 0.33], colour: 3d4148, solid: true}
    - {size: [0.04, 0.04, 0.66], at: [0.05, -0.47, 0.33], colour: 3d4148, solid: true}
    - {size: [0.04, 0.04, 0.66], at: [0.47, 0.47, 0.33], colour: 3d4148, solid: true}
    - {size: [0.04, 0.04, 0.66], at: [0.47, -0.47, 0.33], colour: 3d4148, solid: true}
  tabletop: *desk
  cabinet:
    - {size: [0.54, 1.08, 0.04], at: [0.27, 0, 0.72], colour: d9d6cf, solid: true}
    - {size: [0.50, 1.04, 0.62], at: [0.29, 0, 0.39], colour: 35566b, solid: true}
    - {size: [0.46, 1.0, 0.08], at: [0.31, 0, 0.04], colour: 23282e, solid: true}
    - {size: [0.016, 0.49, 0.57], at: [0.034, 0.255, 0.39], colour: 4a7590}
    - {size: [0.016, 0.49, 0.57], at: [0.034, -0.255, 0.39], colour: 4a7590}
    - {size: [0.02, 0.014, 0.14], at: [0.016, 0.05, 0.55], colour: e0c27a}
    - {size: [0.02, 0.014, 0.14], at: [0.016, -0.05, 0.55], colour: e0c27a}
  bin:
    - {size: [0.47, 0.47, 0.48], at: [0.25, 0, 0.24], colour: 2b302e, solid: true}
    - {size: [0.015, 0.50, 0.62], at: [0.0075, 0, 0.31], colour: 3f8a5c, solid: true}
    - {size: [0.015, 0.50, 0.62], at: [0.4925, 0, 0.31], colour: 3f8a5c, solid: true}
    - {size: [0.47, 0.015, 0.62], at: [0.25, 0.2425, 0.31], colour: 3f8a5c, solid: true}
    - {size: [0.47, 0.015, 0.62], at: [0.25, -0.2425, 0.31], colour: 3f8a5c, solid: true}
    - {size: [0.03, 0.52, 0.40], at: [0.52, 0, 0.81], colour: 33734c}
    - {size: [0.004, 0.17, 0.17], at: [-0.001, 0, 0.38], colour: f2f5f0}
    - {size: [0.004, 0.08, 0.10], at: [-0.003, 0, 0.37], colour: 3f8a5c}
    - {size: [0.004, 0.11, 0.015], at: [-0.003, 0, 0.435], colour: 3f8a5c}
  person:
    # A side table,
    - {size: [0.46, 0.90, 0.03], at: [0.23, 0, 0.665], colour: c9a57a, solid: true}
    - {shape: cylinder, size: [0.07, 0.07, 0.64], at: [0.23, 0, 0.33], colour: 3d4148, solid: true}
    - {shape: cylinder, size: [0.38, 0.38, 0.02], at: [0.23, 0, 0.01], colour: 3d4148}
    # and the person behind it.
    - {shape: ellipsoid, size: [0.26, 0.11, 0.1], at: [0.66, 0.09, 0.04], colour: 2a2a2e}
    - {shape: ellipsoid, size: [0.26, 0.11, 0.1], at: [0.66, -0.09, 0.04], colour: 2a2a2e}
    - {shape: capsule, size: [0.15, 0.15, 0.92], at: [0.70, 0.085, 0.49], colour: 33466b, solid: true}
    - {shape: capsule, size: [0.15, 0.15, 0.92], at: [0.70, -0.085, 0.49], colour: 33466b, solid: true}
    - {shape: capsule, size: [0.23, 0.23, 0.62], at: [0.70, 0.06, 1.11], colour: d4593f, solid: true}
    - {shape: capsule, size: [0.23, 0.23, 0.62], at: [0.70, -0.06, 1.11], colour: d4593f, solid: true}
    - {shape: capsule, size: [0.09, 0.09, 0.54], at: [0.70, 0.215, 1.11], rpy: [0.14, 0, 0], colour: d4593f}
    - {shape: capsule, size: [0.09, 0.09, 0.54], at: [0.70, -0.215, 1.11], rpy: [-0.14, 0, 0], colour: d4593f}
    - {shape: ellipsoid, size: [0.08, 0.06, 0.11], at: [0.70, 0.255, 0.82], colour: dba883}
    - {shape: ellipsoid, size: [0.08, 0.06, 0.11], at: [0.70, -0.255, 0.82], colour: dba883}
    - {shape: cylinder, size: [0.09, 0.09, 0.1], at: [0.70, 0, 1.43], colour: dba883}
    - {shape: ellipsoid, size: [0.2, 0.18, 0.23], at: [0.695, 0, 1.56], colour: dba883}
    - {shape: ellipsoid, size: [0.21, 0.2, 0.2], at: [0.72, 0, 1.6], colour: 3a2a20}
    - {shape: ellipsoid, size: [0.02, 0.02, 0.02], at: [0.603, 0.035, 1.57], colour: 222222}
    - {shape: ellipsoid, size: [0.02, 0.02, 0.02], at: [0.603, -0.035, 1.57], colour: 222222}
  drawer:
    - {size: [0.42, 0.90, 0.03], at: [0.21, 0, 0.725], colour: d9d6cf, solid: true}
    - {size: [0.42, 0.12, 0.71], at: [0.21, 0.39, 0.355], colour: 35566b, solid: true}
    - {size: [0.42, 0.12, 0.71], at: [0.21, -0.39, 0.355], colour: 35566b, solid: true}
    - {size: [0.42, 0.66, 0.495], at: [0.21, 0, 0.2475], colour: 35566b, solid: true}
    - {size: [0.08, 0.66, 0.215], at: [0.38, 0, 0.6025], colour: 35566b, solid: true}

# The parts that slide, where they are when the drawer is shut: front, floor, sides and back.
sliding_parts:
  drawer:
    - {size: [0.018, 0.65, 0.205], at: [0.009, 0, 0.6025], colour: 4a7590, solid: true}
    - {size: [0.30, 0.644, 0.02], at: [0.168, 0, 0.51], colour: cdb891, solid: true}
    - {size: [0.30, 0.012, 0.10], at: [0.168, 0.316, 0.57], colour: cdb891, solid: true}
    - {size: [0.30, 0.012, 0.10], at: [0.168, -0.316, 0.57], colour: cdb891, solid: true}
    - {size: [0.012, 0.62, 0.10], at: [0.312, 0, 0.57], colour: cdb891, solid: true}
    # The handle is a loop, into which the fingers hook from above.
    - {size: [0.03, 0.18, 0.024], at: [-0.015, 0, 0.66], colour: e0c27a, solid: true}
    - {size: [0.012, 0.18, 0.024], at: [-0.086, 0, 0.66], colour: e0c27a, solid: true}
    - {size: [0.05, 0.012, 0.024], at: [-0.055, 0.084, 0.66], colour: e0c27a, solid: true}
    - {size: [0.05, 0.012, 0.024], at: [-0.055, -0.084, 0.66], colour: e0c27a, solid: true}
