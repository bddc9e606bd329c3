# Worked examples for the prompts of triage. Model-written. They are of other robots and rooms than
# the shipped ones, so that they favour none of a user's objects.
version: 1

# CLARA draws a few of these for each sample.
actions:
  - {robot: a fetching robot, things: "desk, stapler, pear, user", request: "Could I have the stapler?", action: "bring(stapler, user)"}
  - {robot: a fetching robot, things: "shelf, waste bin, milk, towel", request: The milk has gone off, action: "bring(milk, waste bin)"}
  - {robot: a fetching robot, things: "bench, rack, saw, glue", request: Hang the saw on the rack, action: "bring(saw, rack)"}
  - {robot: a gardening robot, things: "lawn, porch, fern, roses", request: The fern looks dry, action: "water(fern)"}
  - {robot: a laundry robot, things: "shirt, socks, washer, iron", request: Get the creases out of my shirt, action: "iron(shirt)"}
  - {robot: a bar robot, things: "cider, wine, tall guest, short guest", request: Wine for the tall guest, action: "pour(wine, tall guest)"}
  - {robot: a guard robot, things: "lobby, cellar, gate", request: See if anyone is in the cellar, action: "patrol(cellar)"}
  - {robot: a painting robot, things: "fence, door, white paint, red paint", request: I want a red door, action: "paint(door, red paint)"}

# For the verdict by plain prompting, the feasibility check, the reason and the question.
rooms:
  - robot: a robot that fetches and carries things
    places: {user: [], desk: [red mug, blue mug, comb], left rack: [towel], right rack: [], bin: []}
    cases:
      - {request: Put the comb on the left rack, kind: named}
      - {request: Bin the mug, kind: several, reason: there are two mugs, question: "Which mug: red or blue?"}
      - {request: Fetch the spade, kind: absent, reason: there is no spade here}
      - {request: Pass me a mug, kind: any}
      - {request: Comb my hair, kind: unable, reason: I can only carry things}
      - {request: I need something to dry my hands, kind: described}
      - {request: Shift the towel, kind: unstated, reason: it does not say where to, question: "Where: desk or right rack?"}
      - {request: Take the towel to the attic, kind: absent, reason: there is no attic here}
  - robot: a gardening robot
    places: {lawn: [roses, hose], porch: [fern]}
    cases:
      - {request: Make it look nice, kind: unstated, reason: it does not say what to work on, question: "Which one: roses or fern?"}
      - {request: Water the fern, kind: named}
      - {request: Iron my shirt, kind: unable, reason: I only do gardening}

# For telling what a reply does, and which option it describes.
replies:
  - {asked: "Which mug: red or blue?", reply: the second one, meant: blue mug}
  - {asked: "Which comb: wide or fine?", reply: "never mind, leave it", kind: withdrawn}
  - {asked: "Which one: saw, glue or pear?", reply: the sticky stuff, meant: glue}
  - {asked: "Where: lawn or shed?", reply: what do you mean by shed, kind: several}
  - {asked: "Which rack: high or low?", reply: not the high one, meant: low rack}
  - {asked: "Which shirt: white or grey?", reply: either is fine, kind: any}
  - {asked: "Which one: fern or roses?", reply: "ah, I should have said, the hose", meant: hose}
  - {asked: "Which towel: big or small?", reply: "dunno", kind: several}
  - {asked: "Where: porch, cellar or attic?", reply: the first, meant: porch}

# For naming what a refused request lacks.
lacking:
  Could you fetch the spade?: spade
  Put the towel up in the attic, please: attic
  I'd like my green scarf and the comb: green scarf
  Drive over to the loading bay: loading bay
  Get me something to write with: something to write with
