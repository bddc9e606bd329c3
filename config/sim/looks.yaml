# How simulated objects look and weigh. A name that is not listed gets the form whose `words` it
# contains, or else any form, in colours that depend only on the name.
version: 1

# A form collides as one box or cylinder of `size` (metres; the fingers close along y). Its parts
# are for the eye: their `size` and `at` are fractions of that, and `main` and `accent` stand for
# the object's two colours. A part with `label` shows the object's name, around its sides and, on
# a box, on top. `band` of its height is then in the accent colour.
forms:
  can:
    words: [can, soda, cola, beer, tin]
    collider: cylinder
    size: [0.064, 0.064, 0.118]
    mass: 0.35
    parts:
      - {shape: cylinder, size: [1, 1, 0.9], label: true, band: 0.25}
      - {shape: cylinder, size: [0.88, 0.88, 1], colour: c9ccd1}
      - {size: [0.74, 0.44, 0.01], at: [0, 0, 0.5], colour: c9ccd1, label: true}
  bottle:
    words: [bottle, juice, wine, oil, shampoo]
    collider: cylinder
    size: [0.058, 0.058, 0.17]
    mass: 0.35
    parts:
      - {shape: cylinder, size: [1, 1, 0.76], at: [0, 0, -0.12], label: true, band: 0.34}
      - {shape: ellipsoid, size: [1, 1, 0.34], at: [0, 0, 0.26], colour: main}
      - {shape: cylinder, size: [0.48, 0.48, 0.1], at: [0, 0, 0.45], colour: accent}
  bag:
    words: [bag, chips, crisps, nuts, pretzels, popcorn]
    collider: box
    size: [0.095, 0.044, 0.13]
    mass: 0.06
    parts:
      - {shape: ellipsoid, size: [0.95, 1.05, 0.8], at: [0, 0, -0.1], colour: main}
      - {size: [0.96, 0.5, 0.9], at: [0, 0, -0.05], label: true}
      - {size: [0.94, 0.74, 0.02], at: [0, 0, 0.42], label: true}
      - {size: [1, 0.92, 0.02], at: [0, 0, 0.41], colour: accent}
      - {size: [0.7, 1.1, 0.32], at: [0, 0, -0.06], colour: accent, label: true}
  fruit:
    words: [fruit, orange, peach, pear, lemon, tomato, ball]
    collider: cylinder
    size: [0.068, 0.068, 0.066]
    mass: 0.16
    parts:
      - {shape: ellipsoid, size: [1.04, 1.04, 1], colour: main}
      - {shape: cylinder, size: [1.05, 1.05, 0.4], label: true}
      - {size: [0.8, 0.5, 0.02], at: [0, 0, 0.5], colour: accent, label: true}
  bare fruit:
    collider: cylinder
    size: [0.068, 0.068, 0.066]
    mass: 0.16
    parts:
      - {shape: ellipsoid, size: [1.04, 1.04, 1], colour: main}
      - {shape: cylinder, size: [0.07, 0.07, 0.24], at: [0, 0, 0.54], colour: 5a3b1e}
      - {shape: ellipsoid, size: [0.4, 0.2, 0.06], at: [0.2, 0, 0.57], colour: accent}
  bar:
    words: [bar, chocolate, remote, phone, pen, marker]
    collider: box
    size: [0.1, 0.036, 0.024]
    mass: 0.06
    parts:
      - {size: [0.86, 1, 1], colour: main}
      - {size: [1, 1, 0.25], colour: accent}
      - {size: [0.5, 1.03, 1.04], colour: accent, label: true}
  pad:
    words: [pad, cloth, soap, eraser, towel]
    collider: box
    size: [0.09, 0.058, 0.036]
    mass: 0.03
    parts:
      - {size: [1, 1, 0.74], at: [0, 0, 0.13], label: true}
      - {size: [1, 1, 0.26], at: [0, 0, -0.37], colour: accent}
  carton:
    words: [box, carton, milk, cereal, book]
    collider: box
    size: [0.075, 0.05, 0.12]
    mass: 0.2
    parts:
      - {size: [1, 1, 1], label: true, band: 0.3}
  block:
    words: [block, cube]
    collider: box
    size: [0.035, 0.035, 0.035]
    mass: 0.03
    parts:
      - {size: [1, 1, 1], colour: main}

# A name that selects no form takes only the size of one. It is drawn as a plain package, so that
# its shape says nothing that its label does not.
packages:
  box:
    - {size: [1, 1, 1], label: true}
  cylinder:
    - {shape: cylinder, size: [1, 1, 0.99], label: true, band: 0.33}
    - {size: [0.86, 0.5, 0.01], at: [0, 0, 0.5], colour: accent, label: true}

# The main colour of an object whose name has the word.
colours: {red: d01c1c, orange: f08018, yellow: f0d820, green: 24a038, blue: 2458d8, purple: 8030b0,
  pink: f590c0, brown: 70421e, black: 1c1c1e, grey: 8a8c8e, gray: 8a8c8e, white: f4f4f2}

# `size`, `mass` and `label` are optional here.
objects:
  coke: {form: can, main: d3121c, accent: ffffff}
  pepsi: {form: can, main: 1347b5, accent: e8283c}
  7up: {form: can, main: 129a45, accent: ffffff}
  redbull: {form: can, main: b9c2d6, accent: 1f2f8f, size: [0.052, 0.052, 0.132], mass: 0.26}
  grapefruit soda: {form: can, main: f7877d, accent: ffd9a0}
  lime soda: {form: can, main: b4dc2a, accent: 1d6b2c}
  tea: {form: bottle, main: a8611c, accent: f5e27a, size: [0.06, 0.06, 0.155]}
  water bottle: {form: bottle, main: a9dcf5, accent: 1c74d1}
  jalapeno chips: {form: bag, main: 1f7a33, accent: f2d22e}
  multigrain chips: {form: bag, main: ec8a1c, accent: 8a2a14}
  rice chips: {form: bag, main: 2d9fd6, accent: ffffff}
  kettle chips: {form: bag, main: 5c3420, accent: e6c27a}
  apple: {form: bare fruit, main: c41e24, accent: 4c9a2a}
  energy bar: {form: bar, main: 6a2c91, accent: f2b632}
  sponge: {form: pad, main: f7dc3a, accent: 237a45, label: false}
