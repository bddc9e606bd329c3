# Model-written and model-labelled.
version: 1
rooms:
  # Country house: gardener and cook
  - robot: a gardening robot
    skills: []
    places: {kitchen: [], greenhouse: [], front lawn: [], back lawn: [], terrace: []}
    around: [rose bush, hedge, potted fern, potted cactus, watering can, shears, tulip bulbs, eggs, onion, frying pan, woman in a straw hat, old man in a cardigan]
    named: ["Would you please prune the rose bush before the weekend?", "mow the front lawn", "I would like the tulip bulbs planted along the terrace.", "Water the fern, not the cactus", "We have guests coming for dinner, so kindly trim the hedge.", "rake both lawns please",
      ["Repot the plant", "Which plant: fern or cactus?", "the cactus"]]
    described: ["Please remove the dead blooms from the thorny flowering shrub.", "do the weeding in the glass building"]
    any: ["Give one of the potted plants some fertiliser, whichever you like."]
    several: ["Could you cut the grass on the lawn this afternoon?", "water the potted plant"]
    unstated: ["The garden has been rather neglected and needs some attention.", "Prune it back a bit", "Please plant the bulbs in the spot that I had in mind.", "my favourite plant looks thirsty", "Could you make the grounds look their best for the summer?", "do some gardening"]
    absent: ["I should be grateful if you would prune the apple tree.", "Sow the carrot seeds"]
    unable: ["Please scramble the eggs for the woman in the straw hat.", "dice the onion", "Could you prepare something nice for us to eat this evening?", "Cook my usual", "Would you be so kind as to fry the onion until golden?", "cut the old man's hair"]
  - robot: a cooking robot
    skills: []
    places: {kitchen: [], pantry: [], dining room: [], front lawn: [], terrace: []}
    around: [eggs, onion, salmon fillet, basmati rice, brown rice, carrots, frying pan, saucepan, rose bush, tulip bulbs, woman in a straw hat, old man in a cardigan, boy in a football shirt]
    named: ["Please scramble the eggs for the woman in the straw hat.", "dice the onion", "Would you be so kind as to fry the onion until golden?", "Grill the salmon and steam the carrots", "I have been mowing all day, so please boil the brown rice for me.", "peel teh carrots"]
    described: ["I would like you to poach the fish for the elderly gentleman.", "boil an egg for the child"]
    any: ["Cook some rice, either kind"]
    several: ["Could you put the rice on to boil straight away?", "heat up the pan"]
    unstated: ["Could you prepare something nice for us to eat this evening?", "Cook my usual", "He looks half starved, so please see what you can do.", "chop that up", "Please make the dish that my mother always used to serve.", "Sort out lunch."]
    absent: ["Would you roast the chicken in time for seven o'clock?", "mash the potatoes",
      ["Cook the rice", "Which rice: basmati or brown?", "the arborio"]]
    unable: ["Would you please prune the rose bush before the weekend?", "mow the front lawn", "I would like the tulip bulbs planted along the terrace.", "The garden has been rather neglected and needs some attention.", "do some gardening", "Boil the eggs and then fix the roof"]

  # Hotel: cleaner and bartender
  - robot: a cleaning robot
    skills: []
    places: {lobby: [], lounge: [], east corridor: [], west corridor: [], washroom: []}
    around: [mop, vacuum cleaner, mirror, persian rug, round table, long table, waste bin, gin, tonic water, red wine, receptionist, man in a navy suit]
    named: ["Kindly mop the floor of the lobby before the guests arrive.", "Vacuum the persian rug", "Would you mind polishing the mirror until the smears are gone?", "empty the waste bin and sweep the lounge", "Somebody was mixing cocktails on the round table, so please wipe it down.", "Scrub the washroom!"]
    described: ["Please disinfect the room where the guests use the toilet.", "hoover the carpet"]
    any: ["Start by sweeping a corridor, and I do not mind which."]
    several: ["wipe the table", "I would be obliged if you could mop the corridor.",
      ["Sweep the corridor", "Where: east corridor or west corridor?", "yes"]]
    unstated: ["This place is in a dreadful state, so please do something about it.", "clean up a bit", "Could you scrub the room that we talked about earlier?", "Dust over there", "I should like everything to be spotless for the inspection.", "you missed a spot"]
    absent: ["Please give the floor of the ballroom a thorough sweep.", "dust the piano"]
    unable: ["Please mix a gin and tonic for the man in the navy suit.", "Pour me a glass of red wine", "Would you see to it that our guests have their drinks?", "mix me the same again", "I would like you to shake a cocktail that suits her taste.", "Could you repaint the lobby?"]
  - robot: a bartending robot that mixes and serves drinks
    skills: []
    places: {lobby: [], lounge: [], bar: [], roof terrace: []}
    around: [gin, tonic water, red wine, white wine, lager, orange juice, ice, cocktail shaker, persian rug, mirror, man in a navy suit, woman in a green dress, woman in a fur coat]
    named: ["Please mix a gin and tonic for the man in the navy suit.", "Pour me a glass of red wine", "two lagers to the roof terrace", "The woman in the green dress would like an orange juice with ice.", "gin on ice, no tonic", "As I am driving tonight, may I have just a tonic water?"]
    described: ["Would you kindly pour the gentleman a pint of beer?", "Juice for the lady dressed for winter"]
    any: ["pour me a wine, any colour",
      ["Uncork the wine", "Which wine: red or white?", "you choose"]]
    several: ["Could you serve the woman a glass of lager, please?", "Uncork the wine"]
    unstated: ["Would you see to it that our guests have their drinks?", "mix me the same again", "I would like you to shake a cocktail that suits her taste.", "Top them up", "Please pour the drink that my husband ordered last Friday.", "they look thirsty, do your thing"]
    absent: ["I should like a double whisky with a little ice.", "Serve the pilot a lager"]
    unable: ["Kindly mop the floor of the lobby before the guests arrive.", "Vacuum the persian rug", "Would you mind polishing the mirror until the smears are gone?", "I should like everything to be spotless for the inspection.", "dust the piano", "book me a taxi"]

  # Retirement home: laundry and hairdresser
  - robot: a laundry robot
    skills: []
    places: {utility room: [], day room: [], drying yard: [], bedroom: []}
    around: [white shirt, striped shirt, wool jumper, bed sheets, bath towels, detergent, iron, washing machine, scissors, hair dryer, mrs okafor, mr lindqvist, carer in a blue tunic]
    named: ["Would you please iron the white shirt for Mr Lindqvist?", "fold the bath towels", "Please wash the bed sheets and hang them in the drying yard.", "Hand wash the wool jumper", "Mrs Okafor is having her hair done, so launder the bed sheets now.", "starch both shirts"]
    described: ["Could you get the creases out of the shirt without a pattern?", "wash the knitted sweater",
      ["Press the shirt", "Which shirt: white or striped?", "the one with lines on it"]]
    any: ["Iron a shirt, either will do"]
    several: ["I would appreciate it if you pressed the shirt this morning.", "soak the shirt"]
    unstated: ["Could you take care of the laundry while I am away?", "iron the one I'm wearing tomorrow", "I have nothing clean to wear, so please do something about it.", "Fold those", "Please wash whatever it was that she spilled her soup on.", "Get that stain out."]
    absent: ["Kindly press my grey trousers in time for the concert.", "wash the tablecloth"]
    unable: ["Please trim Mrs Okafor's fringe by about one centimetre.", "give mr lindqvist a crew cut", "Would you give her a hairstyle that suits the occasion?", "Blow-dry the carer's hair", "Some of our residents are badly in need of a haircut.", "Fold the towels, then cook supper"]
  - robot: a hairdressing robot
    skills: []
    places: {salon: [], day room: [], utility room: [], bedroom: []}
    around: [scissors, comb, clippers, hair dryer, curlers, shampoo, auburn dye, black dye, white shirt, bath towels, mrs okafor, mrs bell, mr lindqvist, carer in a blue tunic]
    named: ["Please trim Mrs Okafor's fringe by about one centimetre.", "give mr lindqvist a crew cut", "Blow-dry the carer's hair", "I would like you to colour Mrs Bell's hair with the auburn dye.", "curlers in for Mrs Bell please", "Would you shampoo and comb Mr Lindqvist's hair before his daughter visits?"]
    described: ["Kindly braid the hair of the member of staff in uniform.", "use the reddish colour on Mrs Okafor's roots"]
    any: ["You may wash the hair of any one of the residents first."]
    several: ["Touch up Mrs Bell's roots with the dye", "Could you please give the lady a shampoo and set?"]
    unstated: ["Would you give her a hairstyle that suits the occasion?", "Some of our residents are badly in need of a haircut.", "cut it like last time", "Please do my hair the way my late husband liked it.", "she looks a bit shaggy, sort it out", "Time for a new look"]
    absent: ["Please trim the hair of the girl in the yellow raincoat.", "use the purple dye on mrs bell"]
    unable: ["Would you please iron the white shirt for Mr Lindqvist?", "fold the bath towels", "Could you take care of the laundry while I am away?", "iron the one I'm wearing tomorrow", "Kindly press my grey trousers in time for the concert.", "Check Mrs Bell's blood pressure"]
    withdrawn: [["Give her a trim", "Who: mrs okafor, mrs bell or carer?", "never mind, she has dozed off"]]

  # Spa: masseur and painter
  - robot: a massage robot
    skills: []
    places: {treatment room: [], waiting area: [], sauna: [], veranda: []}
    around: [massage table, lavender oil, almond oil, hot stones, towel, wooden bench, white paint, roller, man in a bathrobe, woman in running gear, elderly woman with a cane]
    named: ["Please massage the shoulders of the man in the bathrobe.", "foot rub for the woman in running gear", "Would you give the elderly woman a gentle hand massage with almond oil?", "Massage my lower back", "I spent all day painting the ceiling, so please knead my neck.", "use the hot stones on the man's back"]
    described: ["The jogger would like to have her calves massaged, please.", "Rub my temples with the floral oil"]
    any: ["massage my arms with an oil of your choice"]
    several: ["Could you please give the woman a ten-minute back massage?", "Work the oil into my shoulders"]
    unstated: ["she seems worn out, do something", "Would you help our clients to unwind after their long week?", "Massage the sore spot", "I should like the same treatment that I had in March.", "somebody here is really tense", "Please attend to whoever has the next massage appointment."]
    absent: ["Kindly massage the neck of the man in the tracksuit.", "rub my feet with eucalyptus oil",
      ["Give her a shoulder rub", "Who: woman in running gear or elderly woman?", "no, the girl in the swimsuit"]]
    unable: ["Please give the walls of the waiting area a coat of white paint.", "varnish the wooden bench", "The whole building could do with a fresh lick of paint.", "Paint it the colour I like", "Would you be able to paint the veranda before it rains?", "make the man in the bathrobe a sandwich"]
  - robot: a house-painting robot
    skills: []
    places: {treatment room: [], waiting area: [], stairwell: [], veranda: []}
    around: [white paint, light green paint, dark green paint, primer, varnish, roller, brush, wooden bench, front door, back door, massage table, man in a bathrobe, woman in running gear]
    named: ["Please give the walls of the waiting area a coat of white paint.", "varnish the wooden bench", "Would you be able to paint the veranda before it rains?", "Prime the back door", "Once the massages are over, kindly paint the treatment room light green.", "front door in dark green, two coats",
      ["Paint the door white", "Which door: front or back?", "both of them"]]
    described: ["I would like the stairwell painted in the colour of snow.", "put the undercoat on the long seat"]
    any: ["Paint the stairwell in a shade of green, whichever you prefer."]
    several: ["paint the door white", "Could you do the bench in the green paint, please?"]
    unstated: ["The whole building could do with a fresh lick of paint.", "Paint it the colour I like", "touch up that bit", "Please redecorate the room that the owner complained about.", "These walls are so drab, do something", "Would you apply a second coat where we agreed yesterday?"]
    absent: ["I should like the front door painted in bright red.", "Paint the garage"]
    unable: ["Please massage the shoulders of the man in the bathrobe.", "foot rub for the woman in running gear", "I spent all day painting the ceiling, so please knead my neck.", "Massage the sore spot", "Please attend to whoever has the next massage appointment.", "she seems worn out, do something"]

  # Clinic: nurse and repairer
  - robot: a nursing robot
    skills: []
    places: {ward a: [], ward b: [], reception: [], dispensary: []}
    around: [thermometer, blood pressure cuff, bandage, ice pack, paracetamol, cough syrup, wheelchair, radiator, leaking tap, mr haddad, girl in pyjamas, woman with a sling, doctor]
    named: ["Would you take Mr Haddad's temperature and note it down?", "bandage the girl's knee", "Please measure the blood pressure of the woman with the sling.", "Give Mr Haddad his paracetamol", "The lift is being repaired, so check the girl's pulse where she is.", "help mr haddad into the wheelchair"]
    described: ["Kindly hold something cold against the ankle of the child.", "give the lady with the bad arm the painkiller"]
    any: ["Take a patient's pulse, anyone's will do"]
    several: ["Could you take the wheelchair to the ward for the next admission?", "Give the girl a dose of the medicine"]
    unstated: ["Please see that the patients are well looked after tonight.", "he looks pale, do something", "Would you change the dressing on the one I mentioned?", "Check her vitals", "One of them has been feeling unwell since breakfast, I am told.", "do the usual nursing rounds",
      ["Take their temperature", "Who: mr haddad, girl in pyjamas or woman with a sling?", "the one I was worried about yesterday"]]
    absent: ["Please give Mr Haddad his insulin injection before lunch.", "check Mrs Novak's pulse"]
    unable: ["Could you replace the washer in the leaking tap?", "fix the radiator", "Several things in this building are broken and ought to be mended.", "Repair whatever is rattling", "I would be grateful if you could straighten the wheelchair's bent axle.", "wash the doctor's car"]
  - robot: a repair and maintenance robot
    skills: []
    places: {ward a: [], ward b: [], reception: [], boiler room: [], workshop: []}
    around: [leaking tap, radiator, wheelchair, desk lamp, floor lamp, wall clock, spanner, screwdriver, spare washers, thermometer, bandage, mr haddad, girl in pyjamas, caretaker]
    named: ["Could you replace the washer in the leaking tap?", "fix the radiator", "I would be grateful if you could straighten the wheelchair's bent axle.", "Rewire the desk lamp", "The nurses keep missing their rounds, so please repair the wall clock.", "tighten the screws on the floor lamp"]
    described: ["Please mend the thing on the wall that tells the time.", "stop that drip"]
    any: ["Begin by repairing one of the lamps; it does not matter which."]
    several: ["mend the lamp", "Would you kindly have a look at the lamp's faulty switch?"]
    unstated: ["Several things in this building are broken and ought to be mended.", "Repair whatever is rattling", "it's stopped working again", "Please fix the item that the caretaker reported on Monday.", "Do some maintenance", "Could you get everything back in working order for us?"]
    absent: ["The photocopier has jammed, and I would like it repaired.", "Fix the ceiling fan"]
    unable: ["Would you take Mr Haddad's temperature and note it down?", "bandage the girl's knee", "Please see that the patients are well looked after tonight.", "he looks pale, do something", "Please give Mr Haddad his insulin injection before lunch.", "Bake a cake for the caretaker"]
    withdrawn: [["Fix the lamp", "Which lamp: desk or floor?", "forget it, we're buying new ones"]]

  # Villa: guard and pet sitter
  - robot: a security guard robot
    skills: []
    places: {driveway: [], hall: [], garage: [], courtyard: [], study: []}
    around: [north gate, south gate, safe, burglar alarm, sports car, beagle, tabby cat, dog lead, cat food, housekeeper, man in a black hoodie, courier with a helmet]
    named: ["Please patrol the driveway and the courtyard until midnight.", "guard the safe", "Would you check the identification of the man in the black hoodie?", "Lock the north gate", "I am taking the beagle to the vet, so arm the burglar alarm.", "escort the courier to the hall"]
    described: ["Kindly keep watch over the vehicle while we are at dinner.", "watch the guy with his hood up"]
    any: ["Stand guard at a gate, you pick",
      ["Watch the gate", "Which gate: north or south?", "Either one is fine by me."]]
    several: ["Could you make sure that the gate is properly locked?", "stand sentry by the gate"]
    unstated: ["I would like you to keep us safe while we sleep.", "keep an eye on him", "Please check the place where I heard the noise last night.", "Something feels off, look into it", "Would you kindly tighten up security around the property?", "Don't let those people in"]
    absent: ["Please search the wine cellar for any sign of intruders.", "escort the woman in the red scarf out"]
    unable: ["Would you take the beagle for a walk around the courtyard?", "feed the tabby cat", "Please make sure that the animals are fed and groomed.", "Give the beagle a bath", "Could you clip the claws of the one that scratched me?", "teach the housekeeper French"]
  - robot: a pet care robot
    skills: []
    places: {driveway: [], hall: [], courtyard: [], utility room: []}
    around: [beagle, poodle, tabby cat, goldfish, dog lead, dog food, cat food, fish flakes, litter tray, grooming brush, safe, north gate, housekeeper, man in a black hoodie]
    named: ["Would you take the beagle for a walk around the courtyard?", "feed the tabby cat", "Give the beagle a bath", "Please brush the poodle and then clean out the litter tray.", "fish flakes for the goldfish pls", "The alarm has frightened the poodle, so please stroke her for a while."]
    described: ["Kindly feed the little creature that lives in the water.", "groom the curly-haired dog"]
    any: ["Please play with one of the dogs, whichever is nearer."]
    several: ["walk the dog", "I should be grateful if you would give the dog its food.",
      ["Brush the dog", "Which one: beagle or poodle?", "the one that barks"]]
    unstated: ["Would you look after the pets while we are abroad?", "Could you clip the claws of the one that scratched me?", "poor thing looks bored", "Give her the treat she likes", "One of the animals seems hungry, so please see to it.", "take him for his usual walk"]
    absent: ["Could you put some fresh hay in the rabbit's hutch?", "Feed the parrot"]
    unable: ["Please patrol the driveway and the courtyard until midnight.", "guard the safe", "Would you check the identification of the man in the black hoodie?", "Would you kindly tighten up security around the property?", "Don't let those people in", "Feed the goldfish and do my tax return"]

  # School: tutor and courier
  - robot: a tutoring robot for schoolchildren
    skills: []
    places: {classroom: [], library: [], staff room: [], front office: []}
    around: [algebra textbook, french workbook, spanish workbook, atlas, whiteboard, flash cards, parcel, brown envelope, boy in a red jumper, boy with glasses, girl with plaits, head teacher]
    named: ["Please explain long division to the girl with the plaits.", "quiz the boy with glasses on times tables", "Would you go through chapter three of the algebra textbook with me?", "Teach me the French past tense", "While we wait for the parcel, test the girl with the flash cards.", "mark the spanish workbook"]
    described: ["Could you teach the girl the capitals using the book of maps?", "practise spelling with the lad in spectacles"]
    any: ["Pick any pupil and test them on fractions"]
    several: ["I would like you to help the boy with his fractions.", "correct the workbook"]
    unstated: ["Some of the children are falling behind and need extra lessons.", "help him study", "Please revise the topic that she found so difficult last week.", "Get them ready for the exams", "Would you carry on from where our previous lesson ended?", "I don't get this, explain it"]
    absent: ["Kindly go over the chemistry textbook with the girl with plaits.", "teach the girl in the green blazer to subtract",
      ["Mark the workbook", "Which workbook: french or spanish?", "german"]]
    unable: ["Please deliver the parcel to the staff room before noon.", "courier the brown envelope to the head teacher", "Could you get all of today's deliveries out of the way?", "Drop the parcel off at the usual address", "Would you mind mopping the classroom floor after the lesson?", "unblock the sink"]
  - robot: an indoor delivery robot
    skills: []
    places: {classroom: [], library: [], staff room: [], front office: [], gym: []}
    around: [parcel, brown envelope, white envelope, lunch box, box of chalk, bouquet, algebra textbook, boy with glasses, girl with plaits, head teacher, librarian]
    named: ["Please deliver the parcel to the staff room before noon.", "courier the brown envelope to the head teacher", "Take the lunch box to the girl with plaits", "I have to teach algebra shortly, so bring the box of chalk to the classroom.", "algebra textbook to the library please", "Would you hand both envelopes in at the front office?"]
    described: ["Kindly present the flowers to the person who runs the school.", "run the package over to the sports hall",
      ["Deliver the bouquet", "Who: boy with glasses, girl with plaits, head teacher or librarian?", "the one who lends out the books"]]
    any: ["bring an envelope to the library, any one"]
    several: ["Could you take the envelope to the librarian, please?", "Get the lunch box to the child"]
    unstated: ["Could you get all of today's deliveries out of the way?", "Drop the parcel off at the usual address", "send this over to her", "Please see that the lunch box reaches its rightful owner.", "deliver the bouquet", "There are a few things that need taking round the building."]
    absent: ["I would like the parcel delivered to the science laboratory.", "Take the laptop to the head teacher"]
    unable: ["Please explain long division to the girl with the plaits.", "quiz the boy with glasses on times tables", "Would you go through chapter three of the algebra textbook with me?", "Some of the children are falling behind and need extra lessons.", "help him study", "Teach me the French past tense"]

  # Office: barista and window cleaner
  - robot: a barista robot
    skills: []
    places: {canteen: [], atrium: [], boardroom: [], open-plan office: []}
    around: [espresso machine, coffee beans, whole milk, oat milk, green tea, peppermint tea, cocoa powder, sugar, skylight, glass door, priya, tomasz, intern with a lanyard]
    named: ["Would you make Priya a cappuccino with oat milk, please?", "double espresso for Tomasz", "Please brew a pot of green tea for the boardroom.", "Grind the coffee beans", "I have been cleaning windows all morning and would love a black coffee.", "froth the whole milk"]
    described: ["Could you prepare a hot chocolate for the trainee?", "Latte for me with the non-dairy stuff"]
    any: ["I should like a cup of tea, and any sort will do."]
    several: ["steam the milk", "Please steep the tea for exactly four minutes for Priya."]
    unstated: ["Kindly brew my coffee the way I always take it.", "everyone's flagging, they need caffeine", "Would you organise the hot drinks for this afternoon's visitors?", "Make her another cup", "I will have whatever Tomasz was drinking yesterday, thank you.", "do the coffee round"]
    absent: ["May I have a latte made with soy milk, please?", "Brew some chamomile"]
    unable: ["Please wash the skylight on both the inside and the outside.", "squeegee the glass door", "We can hardly see out of the building, so please do something.", "Clean the pane I showed you", "Could you wash all the windows in the boardroom today?", "Make an espresso and repair my laptop"]
    withdrawn: [["Brew the tea", "Which tea: green or peppermint?", "Do not trouble yourself, my meeting is starting."]]
  - robot: a window-washing robot
    skills: []
    places: {canteen: [], atrium: [], boardroom: [], open-plan office: [], stairwell: []}
    around: [skylight, glass door, east window, west window, boardroom windows, squeegee, bucket, chamois cloth, espresso machine, oat milk, green tea, priya, tomasz]
    named: ["Please wash the skylight on both the inside and the outside.", "squeegee the glass door", "Could you wash all the windows in the boardroom today?", "East window first, then the west window", "Tomasz splashed his coffee on the glass door, so kindly wash it.", "buff the west window with the chamois",
      ["Wash the window", "Which window: east or west?", "not the east"]]
    described: ["I would like the pane of glass in the roof cleaned.", "wash the window that faces the sunrise"]
    any: ["Wash a window, doesn't matter which"]
    several: ["Would you be good enough to rinse the window?", "get the streaks off the window"]
    unstated: ["We can hardly see out of the building, so please do something.", "Clean the pane I showed you", "make the glass sparkle round here", "Please wash the one that the pigeon flew into.", "that one's still smeary", "Could you begin with those that are most overdue?"]
    absent: ["Kindly wash the glass roof of the conservatory as well.", "do the north window"]
    unable: ["Would you make Priya a cappuccino with oat milk, please?", "double espresso for Tomasz", "Please brew a pot of green tea for the boardroom.", "Kindly brew my coffee the way I always take it.", "everyone's flagging, they need caffeine", "Brew some chamomile"]

  # Wedding venue: tailor and photographer
  - robot: a robot tailor that sews and alters clothes
    skills: []
    places: {dressing room: [], banquet hall: [], chapel: [], rose garden: []}
    around: [wedding gown, veil, grey waistcoat, cream waistcoat, pinstripe trousers, needle, thread, buttons, tape measure, camera, wedding cake, bride, groom, usher in a kilt]
    named: ["Please take up the hem of the wedding gown by an inch.", "mend the tear in the veil", "Would you measure the groom for a new jacket?", "Sew a button on the grey waistcoat", "The photographs are at three, so shorten the pinstripe trousers now.", "let out the cream waistcoat a little"]
    described: ["Could you stitch up the seam of the dress she is getting married in?", "take the inside leg of the man in tartan"]
    any: ["Please put new buttons on a waistcoat; either is fine."]
    several: ["take in the waistcoat", "I would be grateful if you repaired the lining of the waistcoat."]
    unstated: ["None of our outfits fit properly, so please do what you can.", "Stitch this up", "Could you make the alterations that we discussed at the fitting?", "his sleeves look wrong, fix them", "Please mend the garment that was torn on the journey.", "there's some sewing to do"]
    absent: ["Kindly replace the zip on the bridesmaid's pink dress.", "Darn my socks"]
    unable: ["Please photograph the bride and groom in the rose garden.", "take a close-up of the wedding cake", "Would you capture the best moments of the day for us?", "Get a picture of them", "I should like a formal portrait of the usher in the kilt.", "ice the cake"]
    withdrawn: [["Take in the waistcoat", "Which waistcoat: grey or cream?", "neither, leave it"]]
  - robot: a photographer robot
    skills: []
    places: {dressing room: [], banquet hall: [], chapel: [], rose garden: [], herb garden: []}
    around: [camera, tripod, wedding cake, rings, veil, wedding gown, grey waistcoat, vintage car, bride, groom, usher in a kilt, usher in a top hat]
    named: ["Please photograph the bride and groom in the rose garden.", "take a close-up of the wedding cake", "I should like a formal portrait of the usher in the kilt.", "Snap the rings", "Now that the veil has been mended, take a picture of the bride.", "wide shot of the chapel, then the banquet hall"]
    described: ["Would you take a photograph of the old automobile?", "get a shot of the happy couple"]
    any: ["photograph an usher, whichever is free"]
    several: ["Could you take a picture of the groom in the garden?", "Portrait of the usher please",
      ["Photograph the garden", "Where: rose garden or herb garden?", "I really could not say."]]
    unstated: ["Would you capture the best moments of the day for us?", "Get a picture of them", "Please photograph the person who means the most to me.", "we need some nice photos", "I would like you to retake the shot that came out blurred.", "quick, shoot that"]
    absent: ["Please take a photograph of the vicar outside the chapel.", "get a picture of the fountain"]
    unable: ["Please take up the hem of the wedding gown by an inch.", "mend the tear in the veil", "Sew a button on the grey waistcoat", "None of our outfits fit properly, so please do what you can.", "there's some sewing to do", "Would you be willing to drive the couple to the airport?"]

  # Sports centre: trainer and plumber
  - robot: a personal fitness trainer robot
    skills: []
    places: {weights room: [], studio: [], changing room: [], poolside: []}
    around: [treadmill, rowing machine, light kettlebell, heavy kettlebell, yoga mat, skipping rope, shower, toilet, sink, man in a grey vest, woman in pink leggings, teenager in a cap]
    named: ["Please coach the man in the grey vest on the rowing machine.", "show me how to do a squat", "Would you lead the woman in pink leggings through a ten-minute stretch?", "Count the teenager's push-ups", "As the showers are broken, keep my treadmill run short and easy.", "teach me swings with the light kettlebell"]
    described: ["Could you time the youngster for a mile on the running machine?", "coach me on the thing that's like a boat"]
    any: ["Please demonstrate a lift with either of the kettlebells."]
    several: ["Teach the teenager to lift the kettlebell", "I would like you to start me off on the machine."]
    unstated: ["I should like to get into better shape before the summer.", "put them through their paces", "Could you take her through the routine she did last Tuesday?", "He's slacking, do something", "Please help our members to reach their fitness goals.", "my usual workout"]
    absent: ["Would you supervise my intervals on the exercise bike?", "Coach the old man in the tracksuit",
      ["Show me how to use the machine", "Which one: treadmill or rowing machine?", "the cross trainer"]]
    unable: ["Please unblock the toilet in the changing room at once.", "replace the shower head", "The plumbing in this building is in a terrible condition.", "Stop that leak", "Would you be able to fit a new trap under the sink?", "trim my beard"]
  - robot: a plumbing robot
    skills: []
    places: {weights room: [], changing room: [], poolside: [], plant room: []}
    around: [shower, toilet, sink, hot tap, cold tap, boiler, floor drain, plunger, pipe wrench, treadmill, rowing machine, man in a grey vest, lifeguard]
    named: ["Please unblock the toilet in the changing room at once.", "replace the shower head", "Would you be able to fit a new trap under the sink?", "Clear the floor drain", "The lifeguard has finished his workout, so you may now drain the boiler.", "new washer on the cold tap please",
      ["Reseat the tap", "Which tap: hot or cold?", "The hot tap, if you would."]]
    described: ["Could you descale the appliance that heats all our water?", "the basin is clogged, clear it"]
    any: ["Service one of the taps, up to you"]
    several: ["I should be obliged if you would tighten the tap.", "swap the tap for a new one"]
    unstated: ["The plumbing in this building is in a terrible condition.", "Stop that leak", "Please unblock the one that the members have been complaining about.", "there's water coming from somewhere", "Would you finish the job that the last plumber began?", "It's gurgling again, sort it"]
    absent: ["Kindly connect the dishwasher to the water supply.", "unclog the bathtub"]
    unable: ["Please coach the man in the grey vest on the rowing machine.", "show me how to do a squat", "I should like to get into better shape before the summer.", "put them through their paces", "Would you supervise my intervals on the exercise bike?", "my usual workout"]

  # Family flat: nanny and housekeeper
  - robot: a childcare robot
    skills: []
    places: {nursery: [], living room: [], kitchen: [], bathroom: [], balcony: []}
    around: [cot, baby bottle, nappies, picture book, animal puzzle, train puzzle, teddy bear, sofa, oven, bookcase, baby, girl in a tutu, boy in dungarees, grandmother]
    named: ["Would you change the baby's nappy before we go out?", "read the picture book to the girl in the tutu", "Please rock the baby to sleep and lay her in the cot.", "Play hide and seek with the boy in dungarees", "I have to scrub the oven, so please give the baby her bottle.", "help the boy with the train puzzle"]
    described: ["Could you sing a lullaby to the youngest member of the family?", "give the little ballerina the cuddly toy"]
    any: ["do a puzzle with the girl, any of them"]
    several: ["Please help the girl in the tutu to finish the puzzle.", "Put the child to bed"]
    unstated: ["I would like you to keep the children occupied this afternoon.", "someone's crying, go and help", "Please read them the story that they always ask for.", "Mind the kids", "One of the little ones seems overtired, so do what you can.", "play their favourite game"]
    absent: ["Kindly settle the baby in the pram for her nap.", "Bathe the toddler in the dinosaur costume"]
    unable: ["Please degrease the oven thoroughly, including the racks.", "shampoo the sofa", "Would you give the whole flat a proper spring clean?", "Descale the bathroom tiles", "Could you scour the part that I never manage to reach?", "Give grandmother a perm"]
    withdrawn: [["Do the puzzle with the boy", "Which puzzle: animal or train?", "cancel that, it's bath time"]]
  - robot: a domestic robot that cleans floors and surfaces
    skills: []
    places: {nursery: [], living room: [], kitchen: [], bathroom: [], guest bathroom: []}
    around: [oven, sofa, bookcase, coffee table, dining table, television, broom, sponge, duster, cot, picture book, baby, girl in a tutu, grandmother]
    named: ["Please degrease the oven thoroughly, including the racks.", "shampoo the sofa", "Dust the bookcase and the television", "The baby has been fed, so you may now mop the kitchen.", "sweep the nursery, skip the living room", "Would you be so good as to wipe down the coffee table?"]
    described: ["Kindly vacuum the room in which the baby sleeps.", "wipe the table we eat at"]
    any: ["Please make a start by mopping any one of the rooms.",
      ["Polish the table", "Which table: coffee or dining?", "whichever"]]
    several: ["Could you polish the table before our visitors come?", "sponge down the table"]
    unstated: ["Would you give the whole flat a proper spring clean?", "Could you scour the part that I never manage to reach?", "ugh, what a mess", "Wipe that up", "My mother-in-law is coming, so please make the place presentable.", "do the room you didn't do yesterday"]
    absent: ["I would like the floor of the attic swept today.", "Scrub the balcony"]
    unable: ["Would you change the baby's nappy before we go out?", "read the picture book to the girl in the tutu", "Please rock the baby to sleep and lay her in the cot.", "I would like you to keep the children occupied this afternoon.", "Mind the kids", "play their favourite game"]

  # Country inn: musician and groundskeeper
  - robot: a musician robot that performs for guests
    skills: []
    places: {taproom: [], dining room: [], beer garden: [], orchard: []}
    around: [piano, violin, acoustic guitar, electric guitar, drum, songbook, pear tree, flower bed, ivy, landlord, woman in a tweed jacket, hiker with a rucksack]
    named: ["Would you play a waltz on the piano for the landlord?", "sing Happy Birthday to the hiker", "Please tune the violin before this evening's performance.", "Play Greensleeves on the acoustic guitar", "The weeding is finished, so kindly perform a jig in the beer garden.", "drum roll please"]
    described: ["I should like to hear Clair de Lune on the keyboard instrument.", "play a reel on the fiddle for the innkeeper"]
    any: ["Strum a few chords on a guitar, either one"]
    several: ["Could you accompany the hiker on the guitar, please?", "tune the guitar"]
    unstated: ["Please play the song that we danced to at our wedding.", "it's too quiet in here, liven things up", "Would you provide some entertainment for our guests tonight?", "Sing that one again", "She looks rather melancholy, so perhaps you could cheer her up.", "play my favourite"]
    absent: ["I wonder whether you could play a solo on the saxophone.", "Serenade the chef"]
    unable: ["Please cut back the dead branches of the pear tree.", "weed the flower bed", "Could you get the garden ready for the coming winter?", "Dig up the ones that died", "I would like the grass in the orchard mown by Friday.", "pull me a pint"]
    withdrawn: [["Play the guitar", "Which guitar: acoustic or electric?", "actually don't, people are sleeping"]]
  - robot: a robot that looks after plants, trees and lawns
    skills: []
    places: {taproom: [], beer garden: [], orchard: [], vegetable patch: [], shed: []}
    around: [pear tree, plum tree, flower bed, ivy, tomato plants, compost, hose, spade, piano, violin, landlord, hiker with a rucksack]
    named: ["Please cut back the dead branches of the pear tree.", "weed the flower bed", "I would like the grass in the orchard mown by Friday.", "Stake the tomato plants", "The band plays at eight, so rake the beer garden before then.", "spread compost on the veg patch"]
    described: ["Would you trim the creeper that is climbing up the wall?", "water the tree with the purple fruit",
      ["Prune the tree", "Which tree: pear or plum?", "the one prunes come from"]]
    any: ["Kindly mulch one of the fruit trees, as you see fit."]
    several: ["prune the tree", "Could you spray the fruit tree against aphids this week?"]
    unstated: ["Could you get the garden ready for the coming winter?", "Dig up the ones that died", "everything's so overgrown", "Please transplant the tomato plants to where the landlord wanted them.", "That one's wilting, help it", "I should like you to do whatever the season calls for outdoors."]
    absent: ["Would you please net the strawberry plants against the birds?", "prune the cherry tree"]
    unable: ["Would you play a waltz on the piano for the landlord?", "sing Happy Birthday to the hiker", "Please tune the violin before this evening's performance.", "Please play the song that we danced to at our wedding.", "it's too quiet in here, liven things up", "Weed the flower bed and then make up the guest beds"]
