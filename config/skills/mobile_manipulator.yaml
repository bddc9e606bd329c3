# A wheeled base with one arm. Where two skills lead to a goal equally fast, the earlier one is used.
version: 1
robot: a mobile robot with one arm that fetches and carries things

skills:
  find:
    text: find the {object}
    arguments: {object: object}
    requires: [object.at != robot]
    effects: [robot.at = object.at]
    server: navigate
    affordance: distance
  go:
    text: go to the {place}
    arguments: {place: place}
    effects: [robot.at = place]
    server: navigate
    affordance: distance
  pick:
    text: pick up the {object}
    arguments: {object: object}
    requires: [not robot.holding, object.at == robot.at]
    effects: [robot.holding = object, object.at = robot]
    server: pick
    affordance: value
  place:
    text: put down the {object}
    arguments: {object: object}
    requires: [robot.holding == object, robot.at]
    effects: [robot.holding = nothing, object.at = robot.at]
    server: place
  hand_over:
    text: hand the {object} to {person}
    arguments: {object: object, person: person}
    requires: [robot.holding == object, robot.at == person.at]
    effects: [robot.holding = nothing, object.at = person]
    server: place
  take_back:
    text: take the {object} back from {person}
    arguments: {object: object, person: person}
    requires: [not robot.holding, object.at == person, robot.at == person.at]
    effects: [robot.holding = object, object.at = robot]
    server: pick
    affordance: value
  say:
    text: "tell {person}: {text}"
    arguments: {person: person, text: text}
    requires: [robot.at == person.at]
    server: speech
  follow:
    text: follow {person}
    arguments: {person: person}
    requires: [robot.at == person.at]
    server: follow
    timeout: 600
  guide:
    text: guide {person} to the {place}
    arguments: {person: person, place: place}
    requires: [robot.at == person.at]
    effects: [robot.at = place, person.at = place]
    server: guide
    timeout: 600

goals:
  move:
    text: "{object} to {place}"
    arguments: {object: object, place: place}
    holds: [object.at == place]
  give:
    text: "{object} to {person}"
    arguments: {object: object, person: person}
    holds: [object.at == person]
  hold:
    text: "{object} in gripper"
    arguments: {object: object}
    holds: [robot.holding == object]
  visit:
    text: go to {place}
    arguments: {place: place}
    holds: [robot.at == place]
  reach:
    text: go to {object}
    arguments: {object: object}
    holds: [robot.at == object.at]

# Worked examples for the prompt, in another room so that they favour none of the user's objects.
rooms:
  - places:
      user: []
      desk: [stapler, orange juice, pretzels, marker, marker]
      left shelf: [banana, coffee, towel, cookies]
      right shelf: [peach, milk, umbrella, scissors]
      waste bin: []
    examples:
      - request: Could I have the stapler?
        goal: [stapler to user]
        explanation: The user wants the stapler, so I will bring it.
        steps: [find the stapler, pick up the stapler, go to the user, put down the stapler]
      - request: Get rid of the banana
        goal: [banana to waste bin]
      - request: Grab the scissors
        goal: [scissors in gripper]
        explanation: The user wants me to hold the scissors and nothing more.
        steps: [find the scissors, pick up the scissors]
      - request: Take the cookies from the left shelf over to the desk.
        goal: [cookies to desk]
      - request: I knocked over the milk, fetch something to dry the floor
        goal: [towel to user]
        explanation: A towel dries the floor, so I will bring the towel and leave the milk.
        steps: [find the towel, pick up the towel, go to the user, put down the towel]
      - request: Head over to the right shelf
        goal: [go to right shelf]
        explanation: The user wants me at the right shelf.
        steps: [go to the right shelf]
      - request: Toss the peach and the coffee, then get me a sweet treat.
        goal: [peach to waste bin, coffee to waste bin, cookies to user]
      - request: I need two markers
        goal: [marker to user, marker to user]
      - request: Pick up the umbrella and carry it to the left shelf
        goal: [umbrella to left shelf]
      - request: I'd like a beverage, but not the coffee
        goal: [orange juice to user]
        explanation: Orange juice is a beverage and is not coffee, so I will bring it.
        steps:
          [find the orange juice, pick up the orange juice, go to the user,
           put down the orange juice]
      - request: Check the desk and both shelves
        goal: [go to desk, go to left shelf, go to right shelf]
      - request: Store the pretzels on the right shelf and bin the milk
        goal: [pretzels to right shelf, milk to waste bin]
        explanation: The pretzels go to the right shelf, and then the milk to the waste bin.
        steps:
          [find the pretzels, pick up the pretzels, go to the right shelf, put down the pretzels,
           pick up the milk, go to the waste bin, put down the milk]
      - request: I'm sleepy, what have you got?
        goal: [coffee to user]
      - {request: Set it down, at: desk, holding: tape, goal: [tape to desk],
         explanation: I am holding the tape and will put it down here., steps: [put down the tape]}
      - {request: Leave the tape on the left shelf, at: desk, holding: tape,
         goal: [tape to left shelf], explanation: I hold the tape already and will take it there.,
         steps: [go to the left shelf, put down the tape]}
