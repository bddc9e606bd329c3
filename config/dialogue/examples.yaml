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

# Which questions an expert's notes settle. The probes of the experts were trained with these.
notes:
  - request: Wrap a present
    notes: Ribbon is in the blue drawer. Books get plain paper.
    settle: ["What paper does a novel get?", "Where is the ribbon?"]
    leave: ["Should a card be added?", "Where is the tape?"]
  - request: Wrap a present
    notes: Only what everyone knows.
    settle: ["Must the box be shut before it is wrapped?"]
    leave: ["How big should the bow be?"]

answers:
  - notes: The robot has two arms. Each lifts 4 kg. It has no speaker.
    ask: Can it lift a 9 kg crate?
    answer: No, its two arms lift 8 kg together.
  - notes: Only what everyone knows.
    ask: Should paint be dry before it is touched?
    answer: Yes, or it would smear.
  - notes: Ribbon is in the blue drawer. Books get plain paper.
    ask: Where is the ribbon?
    answer: In the blue drawer.
  - notes: The robot tows up to 30 kg. It has a single hook.
    ask: Can it tow two carts at once?
    answer: No, it has a single hook.
  - notes: The robot tows up to 30 kg. It has a single hook.
    ask: Can it tow a 12 kg cart?
    answer: Yes, it tows up to 30 kg.

# Without options the answer is a number; without an answer, none fits.
choices:
  - {notes: 'The user said: "Three roses and a tulip, no fern"', ask: "How many tulips?", answer: 1}
  - {notes: 'The user replied: "the crimson, I think"', ask: "Which ribbon?", options: [blue, red, gold], answer: red}
  - {notes: 'The user said: "A bouquet of 4 lilies without roses"', ask: "How many roses?", answer: 0}
  - {notes: 'The user replied: "what time is it"', ask: "Should it be wrapped?", options: ["yes", "no"]}
  - {notes: Stems soak for half a minute. Glue sets in two minutes., ask: "For how many seconds do stems soak?", answer: 30}
  - {notes: 'The user said: "Tulips for the hall, skip the card"', ask: "Should a card be added?", options: ["yes", "no"], answer: "no"}
  - {notes: 'The user said: "Arrange some orchids"', ask: "Which flowers?", options: [roses, tulips, lilies]}
  - {notes: 'The user replied: "a couple please"', ask: "How many vases?", answer: 2}
  - {notes: 'The user replied: "sure"', ask: "Should it be wrapped?", options: ["yes", "no"], answer: "yes"}
  - {notes: 'The user replied: "no idea"', ask: "How many vases?"}

# Which requests ask for a handbook's task.
routines:
  - tasks: [make a sandwich, lay the table]
    requests:
      Bring me the bread: ""
      Two cheese toasties please: make a sandwich
      Put the plate on the table: ""
      We are four for dinner, get the table ready: lay the table
  - tasks: [pack a parcel]
    requests:
      Box up this book for the post, with bubble wrap: pack a parcel
      I need the tape and two boxes: ""
  - tasks: [prepare the guest room]
    requests:
      Take a towel to the guest room: ""
      I am cold, get me something warm: ""
      Visitors are staying tonight, set everything up: prepare the guest room
