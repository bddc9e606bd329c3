# The standard furniture that a place may name instead of a measured `surface`. Lengths are metres;
# x points away from the robot, from the middle of the front edge. sim/furniture.yaml draws them.
version: 1

standoff: 0.37       # from the base's centre to the front edge
spacing: 0.14        # between objects, so that the hand fits around each
fallback: [desk, cabinet]   # for a place whose name has none of the `words` below

kinds:
  desk:
    words: [desk, table, bench]
    depth: 0.52
    width: 1.04
    surface: {height: 0.70, first_row: 0.08, rows: 3, columns: 7}
  cabinet:
    words: [counter, cabinet, shelf, cupboard, dresser]
    depth: 0.54
    width: 1.08
    surface: {height: 0.74, first_row: 0.08, rows: 3, columns: 7}
  bin:
    words: [bin, trash, garbage, rubbish, waste, recycling, compost, basket, hamper]
    depth: 0.54
    width: 0.52
    # Its floor is raised, so that the arm can set things down in it and take them out again.
    surface: {height: 0.48, first_row: 0.11, rows: 3, columns: 3, walled: true}
  person:
    words: [user, person, guest, customer, patient, me]
    depth: 0.86
    width: 0.90
    surface: {height: 0.68, first_row: 0.08, rows: 3, columns: 6}
  drawer:
    depth: 0.42
    width: 0.90
    standoff: 0.65   # leaves room to open it
    surface: {height: 0.74, first_row: 0.08, rows: 1, columns: 6}
    # One drawer under the top. Shut, its front is flush with the edge.
    drawer: {travel: 0.26, width: 0.62, floor: 0.52, rim: 0.705, handle_height: 0.66, handle_length: 0.092}
  tabletop:
    depth: 0.52
    width: 1.04
    standoff: 0.34
    surface: {height: 0.70, first_row: 0.08, rows: 3, columns: 7}
    # What the arm reaches and the camera sees without a move of the base. The top is the far side.
    workspace:
      low: [0.0, -0.46]
      high: [0.44, 0.26]
      bowl: {word: bowl, radius: 0.08, height: 0.02}
      region_side: 0.12
      regions:
        top left corner: [0.37, 0.19]
        top right corner: [0.37, -0.39]
        bottom left corner: [0.07, 0.19]
        bottom right corner: [0.07, -0.39]
        middle: [0.22, -0.10]
