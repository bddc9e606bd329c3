# The cocktail task of the behavior tree paper, for the symbolic world.
version: 1
skills: bar
handbook: bar
places:
  - {name: user, properties: {guests: true}}
  - {name: window table, properties: {guests: true}}
  - {name: corner table, properties: {guests: true}}
  - back shelf
  - freezer
  - mixing station
  - glass rack
  - sink
objects:
  - {name: tequila, at: back shelf, properties: {ingredient: true}}
  - {name: rum, at: back shelf, properties: {ingredient: true}}
  - {name: gin, at: back shelf, properties: {ingredient: true}}
  - {name: orange liqueur, at: back shelf, properties: {ingredient: true}}
  - {name: lime juice, at: back shelf, properties: {ingredient: true}}
  - {name: syrup, at: back shelf, properties: {ingredient: true}}
  - {name: ice, at: freezer, properties: {ingredient: true}}
  - {name: shaker, at: mixing station, properties: {mixer: true}}
  - {name: glass, at: glass rack, properties: {glass: true}}
  - {name: glass, at: glass rack, properties: {glass: true}}
  - {name: glass, at: glass rack, properties: {glass: true}}
  - {name: napkin, at: glass rack}
  - {name: napkin, at: glass rack}
  - {name: napkin, at: glass rack}
