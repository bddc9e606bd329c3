# The blocks and bowls of the paper's open-source version.
version: 1
skills: tabletop
complete: true
robot: {at: table}
places:
  - table
  - blue bowl
  - green bowl
  - yellow bowl
  - top left corner
  - top right corner
  - bottom left corner
  - bottom right corner
  - middle
objects:
  - {name: blue block, at: table}
  - {name: green block, at: table}
  - {name: yellow block, at: table}
