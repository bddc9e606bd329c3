version: 1
experts:
  - name: cook
    knowledge: The fruit lies peeled on the table. The lid stays on while the blender runs.

tasks:
  smoothie:
    text: make a smoothie
    unknowns:
      strawberries: {ask: "How many strawberries should go in?", most: 6}
      bananas: {ask: "How many bananas should go in?", most: 3}
      kiwis: {ask: "How many kiwis should go in?", most: 3}
      seconds: {ask: "For how many seconds should it blend?", least: 1, most: 180}
      attempts: {ask: "How many attempts does the robot make before it calls staff?", least: 1, most: 9}
    parts:
      - {goal: strawberry to blender, count: $strawberries}
      - {goal: banana to blender, count: $bananas}
      - {goal: kiwi to blender, count: $kiwis}
      - {do: close the lid of the blender}
      - {do: switch the blender on}
      - {wait: $seconds}
      - {do: switch the blender off}

# The names in the paper's fragment.
nodes:
  IsStrawberryAvailable: {as: IsAvailable, object: strawberry}
  PutOneStrawberryInBlender: {as: PutIn, object: strawberry, place: blender}
  IsStrawberryInBlender: {as: MoveReached, object: strawberry, place: blender, once: true}
