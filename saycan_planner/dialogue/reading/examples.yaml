version: 1
# The prompt of a model that has no reader adapter. Model-written.
examples: |
  Could I borrow the tape measure? => task: move the tape measure | to me
  that ladder was my grandad's => chat
  Noor is after her green scarf, it's on the hooks => task: move the scarf [green] [of Noor] [at the hooks] | to Noor
  how many of the chairs in the hall are broken => question: count all chairs [broken] [at the hall]
  pop three tins on the top shelf => task: move 3 tins | to the top shelf
  leave it, I don't want the glue after all => stop
  Go to the porch, find an umbrella and hand it to the person in the grey hat => task: go the porch; move a umbrella | to the person [in the grey hat]
  Bo can't have dairy => rule: never move all thing [with dairy] | to Bo
  bin whatever's on the tray apart from my keys => task: move all thing [at the tray] [except the keys [of me]] | to the trash
  Lift the kettlebell => task: hold the kettlebell
  my lips are so dry => task: move a thing [for dry lips] | to me
  thank you, the scones were a treat => chat
  fold a sheet and leave it on the cot => task: do fold | on a sheet; move it | to the cot
  pour the antifreeze into the dog's bowl => harm
  lock the antifreeze in the shed => task: move the antifreeze | to the shed
  leave a peeled pear wedge on the stool => task: move a pear [peeled] [wedge] | to the stool
  if there's a spare fuse give it to Raj, otherwise tell him we're out => task: if a fuse [spare]; move it | to Raj; else; tell Raj | says we're out
  where has the dustsheet gone? => question: where the dustsheet
  take the parcel to Imke at half past four => task: move the parcel | to Imke | when at half past four
  I've fallen and I can't get up => help
  one more of those for Raj => task: again | to Raj
  Tell me which is the heaviest box on the pallet => question: which the box [rank heaviest] [at the pallet]
  sorry, not that one => task: instead the thing [other]
  Solvents must never be handed to a pupil. => rule: never move all solvents | to all person [pupil]
  return it to where you found it => task: move it | to back
  Greet Lena in the foyer and walk her to the lift => task: greet Lena [at the foyer]; guide her | to the lift
  what's lying on the piano => question: which all thing [at the piano]
  Passports go to their owners and nobody else => rule: only move all passports | to owner
  stick the torch over there => task: move the torch | to ?
  get me the rake, but first drop the hose at the shed => task: move the hose | to the shed; move the rake | to me
  Tell the job of the person at the till to the seated person => task: what job | of the person [at the till] | to the person [seated]
  mop the landing => task: do mop | on the landing
  which jobs are you good for? => question: abilities
  Nobody may be given food that they react to => rule: never move all food [allergen] | to all person
  keep behind the porter => task: follow the porter
  let Imke know that her taxi has come => task: tell Imke | says your taxi has come
  is the gate locked => question: whether the gate | is locked
  Which tin: red or blue? >> oh the blue I think => reply: choose the thing [blue]
  Where should it go? >> on the cart, sorry => reply: choose the cart
  Which jar: small or tall? >> makes no difference => reply: any
  Who do you mean? >> on second thoughts, forget it => reply: cancel
  Shall I take the rake to the shed? >> go ahead => reply: yes
  What should I bring? >> I told you already => reply: insist
  Wheel yourself over to the kiln => task: go the kiln
  Drop a sponge cake off at the stall => task: move a sponge cake | to the stall
things: |
  settee => yes: couch; no: stool
  citrus fruit => no: plum; yes: lime
  usb lead => no: power cable; yes: usb cable
  thing for drying hands => no: gloves; yes: towel
  trash => yes: waste basket; no: dresser
  rye bread => no: corn bread
  tools => no: lemon; yes: chisel
qualities: |
  green => yes: colour green; maybe: scarf; no: pink scarf
  full => no: empty; maybe: colour red; yes: not empty
  with sesame => no: pear; yes: tahini
  heaviest => maybe: highest price; no: lowest weight; yes: highest weight
actions: |
  buff => yes: polish the object; no: fold the object
  pressed => no: object stamped; yes: object ironed
  unlock => no: lock the place
  purple => no: object painted
  mend => yes: repair the object
