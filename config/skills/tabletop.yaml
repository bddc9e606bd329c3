# The paper's open-source task: a fixed arm with one skill, which picks and places.
version: 1
robot: a fixed arm that moves things about on a table

skills:
  pick_place:
    text: pick up the {object} and place it in the {place}
    arguments: {object: object, place: place}
    effects: [object.at = place]
    server: pick_place
    affordance: value

goals:
  move:
    text: "{object} to {place}"
    arguments: {object: object, place: place}
    holds: [object.at == place]

rooms:
  - places:
      mat: [pink ball, white ball, black ring]
      pink cup: []
      white cup: []
      left edge: []
    examples:
      - request: Drop the black ring into the white cup
        goal: [black ring to white cup]
        explanation: Only the black ring moves.
        steps: [pick up the black ring and place it in the white cup]
      - request: Sort the balls into the cups by colour
        goal: [pink ball to pink cup, white ball to white cup]
        explanation: Each ball goes in the cup of its own colour.
        steps:
          - pick up the pink ball and place it in the pink cup
          - pick up the white ball and place it in the white cup
      - request: Push every ball to the left edge
        goal: [pink ball to left edge, white ball to left edge]
        explanation: There are two balls, and both go to the left edge.
        steps:
          - pick up the pink ball and place it in the left edge
          - pick up the white ball and place it in the left edge
