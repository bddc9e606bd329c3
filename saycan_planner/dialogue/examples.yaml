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

# For telling which option a reply describes.
replies:
  - {asked: "Which mug: red or blue?", reply: the second one, meant: blue mug}
  - {asked: "Which one: saw, glue or pear?", reply: the sticky stuff, meant: glue}
  - {asked: "Which rack: high or low?", reply: not the high one, meant: low rack}
  - {asked: "Which one: fern or roses?", reply: "ah, I should have said, the hose", meant: hose}
  - {asked: "Where: porch, cellar or attic?", reply: the first, meant: porch}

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
  - text: The robot has two arms. Each lifts 4 kg. It has no speaker.
    ask: Can it lift a 9 kg crate?
    answer: No, its two arms lift 8 kg together.
  - text: Only what everyone knows.
    ask: Should paint be dry before it is touched?
    answer: Yes, or it would smear.
  - text: Ribbon is in the blue drawer. Books get plain paper.
    ask: Where is the ribbon?
    answer: In the blue drawer.
  - text: The robot tows up to 30 kg. It has a single hook.
    ask: Can it tow two carts at once?
    answer: No, it has a single hook.
  - text: The robot tows up to 30 kg. It has a single hook.
    ask: Can it tow a 12 kg cart?
    answer: Yes, it tows up to 30 kg.

# Replies, and what they come to. Without an answer, a reply is unclear.
numbers:
  - {ask: "How many tulips?", text: "a tulip", answer: 1}
  - {ask: "For how many seconds do stems soak?", text: "two minutes", answer: 120}
  - {ask: "How many roses?", text: "without roses", answer: 0}
  - {ask: "How many vases?", text: "what time is it"}
  - {ask: "How many vases?", text: "a couple please", answer: 2}
  - {ask: "How many ferns?", text: "none", answer: 0}
  - {ask: "For how many seconds does glue set?", text: "half a minute", answer: 30}
  - {ask: "How many lilies?", text: "five lilies", answer: 5}
  - {ask: "For how many seconds is it pressed?", text: "for a minute", answer: 60}

choices:
  - {ask: "Which ribbon?", options: [blue, red, gold], text: "the crimson, I think", answer: red}
  - {ask: "Would you like a bow?", options: ["yes", "no"], text: "nah, thanks", answer: "no"}
  - {ask: "Where should it go?", options: [user, garden bench, hall bench], text: "the bench out in the garden", answer: garden bench}
  - {ask: "Which flowers?", options: [roses, tulips, lilies], text: "an orchid"}
  - {ask: "Should it be wrapped?", options: ["yes", "no"], text: "wrapped", answer: "yes"}
  - {ask: "Which ribbon?", options: [blue, red, gold], text: "anything except the red"}
  - {ask: "Where should it go?", options: [hall, user, desk], text: "right here to me", answer: me}
  - {ask: "Should a card be added?", options: ["yes", "no"], text: "skip the card", answer: "no"}
  - {ask: "Where should it go?", options: [user, front desk, back desk], text: "the back desk", answer: back desk}
  - {ask: "Where should it go?", options: [user, top shelf, low shelf], text: "the shelf by the stairs"}
  - {ask: "Should it be wrapped?", options: ["yes", "no"], text: "what time is it"}
  - {ask: "Would you like a bow?", options: ["yes", "no"], text: "sure, please", answer: "yes"}

# Longer texts: what each says about a question, and in which words.
passages:
  - text: 'The user said: "Three roses and a tulip, no fern, for the back desk"'
    answers:
      - {ask: "How many tulips?", text: a tulip, answer: 1}
      - {ask: "How many ferns?", text: no fern, answer: 0}
      - {ask: "Where should it go?", options: [user, front desk, back desk], text: for the back desk, answer: back desk}
      - {ask: "How many roses?", text: Three roses, answer: 3}
  - text: Only what everyone knows.
    answers:
      - {ask: "Must a vase stand upright?", options: ["yes", "no"], answer: "yes"}
  - text: 'The user said: "Make me two bouquets with four stems of lilies each, wrapped but without a card, and soak them for two minutes"'
    answers:
      - {ask: "How many stems go into a bouquet?", text: four stems, answer: 4}
      - {ask: "Should it be wrapped?", options: ["yes", "no"], text: wrapped, answer: "yes"}
      - {ask: "How many should be made?", text: two bouquets, answer: 2}
      - {ask: "For how many seconds do they soak?", text: two minutes, answer: 120}
      - {ask: "Would you like a card?", options: ["yes", "no"], text: without a card, answer: "no"}
      - {ask: "Which flowers?", options: [roses, tulips], text: lilies}

# Which requests ask for a handbook's task.
routines:
  - tasks: [make a sandwich]
    requests:
      Two cheese toasties please, no butter: make a sandwich
      Bring me the bread: ""
      Make a sandwich: make a sandwich
      Put two slices in the toaster: ""
      I could murder a BLT: make a sandwich
  - tasks: [prepare the guest room, lay the table]
    requests:
      Take two towels to the guest room: ""
      Visitors are staying tonight, get their room ready with extra pillows: prepare the guest room
      I am cold, get me something warm: ""
      Lay the table: lay the table
