# The smoothie task of the behavior tree paper, for the symbolic world.
version: 1
skills: smoothie
handbook: smoothie
places:
  - table
  - {name: blender, properties: {blender: true}}
objects:
  - {name: strawberry, at: table}
  - {name: strawberry, at: table}
  - {name: strawberry, at: table}
  - {name: strawberry, at: table}
  - {name: strawberry, at: table}
  - {name: strawberry, at: table}
  - {name: banana, at: table}
  - {name: banana, at: table}
  - {name: banana, at: table}
  - {name: kiwi, at: table}
  - {name: kiwi, at: table}
  - {name: kiwi, at: table}
