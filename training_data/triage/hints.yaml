# Model-written and model-labelled.
version: 1
rooms:
  # A family house: cook and cleaner.
  - robot: a cooking robot
    skills: []
    places: {kitchen: [], hall: [], dining room: [], porch: []}
    around: [bread, cheddar, eggs, leeks, potatoes, brown rice, white rice, doormat, tom, woman in a yellow cardigan, boy in a football shirt]
    named: ["Make Tom a cheddar sandwich", "Please prepare a smooth soup from the leeks and the potatoes.", "scramble the eggs, nice and soft", "Would you boil two eggs for the woman in the yellow cardigan?", "roast some crispy potatoes", "I should be grateful if you would steam the brown rice.", "toast the bread lightly!"]
    described: ["Tom skipped lunch, and there is bread", "The boy in the football shirt has come home from training absolutely ravenous.", "those leeks won't last another day", "The woman in the yellow cardigan has not had a hot meal since Monday.", "Tom's been dreaming of an omelette", "Our guests are expecting mash, and the potatoes are still raw.", "the kid's tummy is rumbling"]
    unstated: ["make something tasty", "Somebody in this house has had nothing to eat all day.", "he could use your help", "Would you be so kind as to prepare my favourite dish?", "she looks peckish", "It would be lovely to have the same supper as last week.", "Cook that up for them"]
    unable: ["somebody tracked mud through the hall", "The porch has not been swept since the beginning of autumn.", "Mop the kitchen thoroughly", "There are crumbs all over the floor of the dining room.", "the doormat is caked in dirt", "Please give the dining room a careful dusting before the guests arrive.", "Tom's neck is killing him"]
    absent: ["Please grill the salmon for Tom this evening."]
    several: ["boil the rice"]
  - robot: a cleaning robot
    skills: []
    places: {kitchen: [], hall: [], dining room: [], porch: []}
    around: [bread, eggs, leeks, potatoes, doormat, round mirror, tall mirror, sideboard, tom, woman in a yellow cardigan, boy in a football shirt]
    named: ["Mop the kitchen thoroughly", "Please give the dining room a careful dusting before the guests arrive.", "vacuum the hall", "Could you polish the tall mirror until there are no streaks?", "quick sweep of the porch pls", "I would like the sideboard wiped down with a damp cloth.", "Shake out the doormat."]
    described: ["somebody tracked mud through the hall", "The porch has not been swept since the beginning of autumn.", "There are crumbs all over the floor of the dining room.", "the doormat is caked in dirt", "you could write your name in the dust on the sideboard", "The floor of the room where we cook has become unpleasantly sticky.", "Tom knocked his juice over in the kitchen"]
    unstated: ["spruce the place up", "One of the rooms is in a truly disgraceful state.", "there's a mess over there", "Would you please clean the spot that I showed you yesterday?", "It's filthy.", "I am afraid that somebody has spilled something somewhere in the house.", "give that a wipe"]
    unable: ["Tom skipped lunch, and there is bread", "The boy in the football shirt has come home from training absolutely ravenous.", "Please prepare a smooth soup from the leeks and the potatoes.", "scramble the eggs, nice and soft", "Tom's been dreaming of an omelette", "The woman in the yellow cardigan has not had a hot meal since Monday.", "make something tasty"]
    absent: ["The garage needs to be scrubbed from end to end."]
    several: ["polish the mirror"]
  # An office: masseur and barista.
  - robot: a massage robot
    skills: []
    places: {open office: [], lounge: [], meeting room: []}
    around: [desk, couch, towel, almond oil, coffee beans, milk, mug, woman in a green coat, man in a striped tie, man in a denim jacket]
    named: ["Give the woman in the green coat a gentle shoulder massage", "Please knead the upper back of the man in the striped tie.", "rub denim jacket guy's neck", "Would you massage the hands of the woman in the green coat with almond oil?", "deep tissue for the man in the denim jacket", "The man in the striped tie is to receive a firm foot massage.", "massage the woman's calves, slowly"]
    described: ["the woman in the green coat has been hunched over her desk all day", "The man in the striped tie can hardly turn his head this morning.", "the guy in denim is all knots", "The lady in green has been complaining about the tension in her shoulders.", "chap with the tie keeps rubbing his lower back", "After moving house, the man in the denim jacket is sore all over.", "Help the lady unwind a bit"]
    unstated: ["somebody here is aching", "One of my colleagues would benefit greatly from a back rub.", "do their shoulders next", "Please attend to the person who booked the two o'clock appointment.", "someone's really tense", "I believe that a member of the team slept in an awkward position.", "Work your magic!"]
    unable: ["The man in the striped tie cannot stop yawning and has had no coffee.", "make the woman in the green coat a silky latte", "the guy in denim is dying for a cappuccino", "Please grind the coffee beans finely and pull a double espresso.", "the milk isn't frothed yet", "The carpet in the meeting room is covered in scraps of paper.", "Brew something nice"]
    absent: ["massage the girl in the pink hoodie"]
    several: ["Would you please give the man a relaxing back massage?"]
  - robot: a barista robot
    skills: []
    places: {open office: [], lounge: [], meeting room: [], pantry: []}
    around: [desk, couch, coffee beans, milk, cocoa, green tea, black tea, mug, woman in a green coat, man in a striped tie, man in a denim jacket]
    named: ["make the woman in the green coat a silky latte", "Please grind the coffee beans finely and pull a double espresso.", "steam the milk", "Would you prepare a strong black tea for the man in the striped tie?", "One extra hot cocoa for the man in the denim jacket", "I would like you to brew the green tea at a low temperature.", "fill the mug with fresh coffee"]
    described: ["The man in the striped tie cannot stop yawning and has had no coffee.", "the guy in denim is dying for a cappuccino", "the milk isn't frothed yet", "The lady in green has not had her morning espresso yet.", "chap with the tie needs caffeine, badly", "The woman in the green coat is chilly and adores hot chocolate.", "Those beans won't grind themselves."]
    unstated: ["Brew something nice", "Somebody on this floor is in desperate need of a drink.", "my usual", "Please make the same order that our visitor had on Friday.", "they're thirsty", "I am sure that one of them would appreciate your services.", "you know how he takes it"]
    unable: ["the woman in the green coat has been hunched over her desk all day", "The man in the striped tie can hardly turn his head this morning.", "the guy in denim is all knots", "Give the woman in the green coat a gentle shoulder massage", "Please knead the upper back of the man in the striped tie.", "somebody here is aching", "One leg of the desk has worked itself loose again."]
    absent: ["Please make a hot chai for the receptionist downstairs."]
    several: ["brew the tea"]
  # A care home: nurse and launderer.
  - robot: a nursing robot
    skills: []
    places: {ward: [], day room: [], utility room: []}
    around: [crepe bandage, gauze bandage, thermometer, eye drops, sheets, wool jumper, apron, wheelchair, mrs okafor, mr lindqvist, porter]
    named: ["Take Mrs Okafor's temperature", "Please change the dressing on Mr Lindqvist's arm very gently.", "check the porter's pulse", "Would you administer the eye drops to Mrs Okafor now?", "crepe bandage on the porter's wrist, not too tight", "Kindly measure Mr Lindqvist's blood pressure and make a note of it.", "help mr lindqvist into the wheelchair"]
    described: ["Mrs Okafor feels hot and looks flushed", "The porter has cut his thumb, and it is still bleeding.", "mr lindqvist's dressing has come loose", "Mrs Okafor says that her eyes are dry and sore again.", "the porter's gone very pale", "Nobody has checked the vital signs of Mr Lindqvist since last night.", "Mr Lindqvist grazed his knee."]
    unstated: ["someone's feeling poorly", "One of the residents is overdue for a health check.", "he could use your help", "Please look after the person we were discussing this morning.", "Do the necessary", "I have been told that somebody had a nasty scrape earlier.", "see to their wound"]
    unable: ["the sheets haven't been washed in a fortnight", "There is a large gravy stain on the front of the apron.", "Wash the wool jumper on a gentle cycle", "Please iron the sheets and fold them neatly afterwards.", "the jumper smells musty", "The wheelchair has a puncture and a bent axle.", "Mrs Okafor's perm has grown out"]
    absent: ["Please take the temperature of Mr Delgado before lunch."]
    several: ["put the bandage on the porter's hand"]
  - robot: a laundry robot
    skills: []
    places: {ward: [], day room: [], utility room: [], linen store: []}
    around: [bandage, thermometer, sheets, wool jumper, apron, white towel, blue towel, detergent, mrs okafor, mr lindqvist, porter]
    named: ["Wash the wool jumper on a gentle cycle", "Please iron the sheets and fold them neatly afterwards.", "starch the apron", "Would you tumble dry the blue towel until it is fluffy?", "hot wash for the white towel", "Kindly soak the apron in detergent before you launder it.", "fold both towels!"]
    described: ["the sheets haven't been washed in a fortnight", "There is a large gravy stain on the front of the apron.", "the jumper smells musty", "The bed linen has come out of the dryer terribly creased.", "white towel's looking rather grey", "Mrs Okafor has spilled her soup down the wool jumper.", "The blue towel is still sopping wet."]
    unstated: ["freshen things up", "Something in this building is badly in need of a wash.", "it's all wrinkled", "Please press the item that I intend to wear tomorrow.", "Wash his stuff", "I noticed a stain on one of those things earlier today.", "same load as last time"]
    unable: ["Mrs Okafor feels hot and looks flushed", "The porter has cut his thumb, and it is still bleeding.", "mr lindqvist's dressing has come loose", "Take Mrs Okafor's temperature", "Please change the dressing on Mr Lindqvist's arm very gently.", "someone's feeling poorly", "The residents in the day room are still waiting for their lunch to be cooked."]
    absent: ["iron the silk blouse"]
    several: ["Would you please put the towel through a quick wash?"]
  # A sports club: physiotherapist and cook.
  - robot: a physiotherapy robot
    skills: []
    places: {gym: [], treatment room: [], canteen: []}
    around: [yoga mat, foam roller, red band, black band, pasta, tomatoes, chicken, coach, priya, runner in orange shorts]
    named: ["Stretch Priya's hamstrings gently", "Please guide the coach through a slow series of knee exercises.", "assess the ankle of the runner in orange shorts", "Would you use the foam roller on Priya's calves for ten minutes?", "mobilise the coach's shoulder", "I would like you to teach Priya some simple balance drills.", "tape up the runner's knee, firmly"]
    described: ["Priya has been limping since Saturday", "The coach can no longer lift his arm above his head.", "the one in orange pulled a hamstring", "Priya's knee is still very stiff after the operation.", "coach's back has seized up again", "The person who trains the team winces whenever he bends down.", "The runner's hips are so tight."]
    unstated: ["somebody's pulled something", "One of our members is recovering from a sprained ankle.", "Get her moving again", "Please repeat the exercises from last week with the same patient.", "they're a bit stiff", "There is a person here who could really use your expertise.", "fix up the injured one"]
    unable: ["Priya is starving and there's pasta", "The coach has eaten nothing since six o'clock this morning.", "Grill the chicken till it's golden", "Please simmer the tomatoes into a rich sauce for the pasta.", "the chicken's thawed and dinner is at seven", "The showers beside the gym are covered in mould.", "the runner's shorts reek"]
    absent: ["Please examine the goalkeeper's wrist before the match begins."]
    several: ["do leg raises with Priya using the band"]
  - robot: a chef robot
    skills: []
    places: {gym: [], canteen: [], changing room: []}
    around: [yoga mat, foam roller, pasta, tomatoes, chicken, oats, red pepper, green pepper, coach, priya, runner in orange shorts]
    named: ["Grill the chicken till it's golden", "Please simmer the tomatoes into a rich sauce for the pasta.", "cook the pasta al dente", "Would you make the coach a creamy porridge from the oats?", "dice the red pepper finely", "Priya is to have a light salad of chicken and tomatoes.", "stir-fry both peppers"]
    described: ["Priya is starving and there's pasta", "The coach has eaten nothing since six o'clock this morning.", "the chicken's thawed and dinner is at seven", "The runner in orange shorts needs a plate of carbohydrates before the race.", "tomatoes are going soft, shame to waste them", "The person who trains the team is extremely fond of porridge.", "Priya missed breakfast."]
    unstated: ["whip something up", "One of our members has been complaining of hunger.", "Feed him", "Please prepare the meal that we agreed upon last Tuesday.", "somebody wants seconds", "It would be nice if you could do something special tonight.", "she'd like the usual"]
    unable: ["Priya has been limping since Saturday", "The coach can no longer lift his arm above his head.", "the one in orange pulled a hamstring", "Stretch Priya's hamstrings gently", "Please guide the coach through a slow series of knee exercises.", "somebody's pulled something", "The floor of the changing room is covered in grass and mud."]
    absent: ["fry the coach a steak"]
    several: ["Could you please roast the pepper until it is soft?"]
  # A guest house: baker and housekeeper.
  - robot: a baking robot
    skills: []
    places: {kitchen: [], breakfast room: [], lobby: [], attic: []}
    around: [flour, butter, sugar, yeast, bananas, apples, dark chocolate, white chocolate, rug, landlady, hugo, girl in a red beret]
    named: ["Bake a moist banana loaf", "Please make a rustic apple pie for the landlady.", "cream the butter and sugar", "Would you knead the flour and yeast into a soft dough?", "dark chocolate brownies for Hugo, extra gooey", "I would like a batch of thin butter biscuits for the breakfast room.", "sift the flour twice"]
    described: ["It's Hugo's birthday and he has no cake", "The bananas have turned brown and would be perfect in a loaf.", "we're out of bread, but there's flour and yeast", "The girl in the red beret has been longing for an apple tart.", "the landlady has no scones for her tea", "The owner of this guest house is very partial to shortbread.", "Those apples are crying out for a crumble."]
    unstated: ["bake something lovely", "One of the guests is celebrating an anniversary this evening.", "Pop it in the oven", "Please follow the recipe that my grandmother always used.", "someone has a sweet tooth", "I think that they would appreciate a little surprise from you.", "more of those please"]
    unable: ["the attic is full of cobwebs", "The rug has not been vacuumed for at least a month.", "Scrub the kitchen floor really well", "Please tidy the breakfast room thoroughly before eight o'clock.", "wet footprints all over the lobby", "The landlady has had a cramp in her shoulder since yesterday.", "Hugo's shirt is all creased"]
    absent: ["Please use the blueberries to bake a dozen muffins."]
    several: ["melt the chocolate"]
  - robot: a housekeeping robot
    skills: []
    places: {breakfast room: [], lobby: [], attic: [], kitchen: []}
    around: [flour, yeast, bananas, rug, single bed, double bed, brass bell, wastebasket, landlady, hugo, girl in a red beret]
    named: ["Scrub the kitchen floor really well", "Please tidy the breakfast room thoroughly before eight o'clock.", "make the double bed neatly", "Would you give the brass bell a good polish this afternoon?", "empty the wastebasket", "The attic is to be dusted from top to bottom.", "hoover the rug, ta"]
    described: ["the attic is full of cobwebs", "The rug has not been vacuumed for at least a month.", "wet footprints all over the lobby", "The wastebasket is overflowing and has begun to smell.", "Hugo left the single bed in a heap", "The room where the guests eat is littered with toast crumbs.", "The bell's gone dull and smudgy."]
    unstated: ["make it presentable", "A guest has complained about the state of one of the rooms.", "Do her room next", "Please take care of the areas that you missed yesterday.", "something smells off somewhere", "Things have been allowed to slide rather badly around here.", "that needs a going-over"]
    unable: ["It's Hugo's birthday and he has no cake", "The bananas have turned brown and would be perfect in a loaf.", "we're out of bread, but there's flour and yeast", "Bake a moist banana loaf", "Would you knead the flour and yeast into a soft dough?", "The girl in the red beret has twisted her ankle on the stairs.", "the lobby wiring keeps sparking"]
    absent: ["dust the conservatory"]
    several: ["Would you be good enough to change the bed today?"]
  # A day spa: hairdresser and masseur.
  - robot: a hairdressing robot
    skills: []
    places: {salon: [], waiting area: [], sauna: []}
    around: [comb, shampoo, copper dye, blonde dye, lavender oil, hot stones, robe, bride, marek, woman in a purple scarf]
    named: ["Give Marek a tidy short haircut", "Please arrange the bride's hair in an elegant knot.", "trim the fringe of the woman in the purple scarf", "Would you wash Marek's hair thoroughly with the shampoo?", "blow-dry the bride, lots of volume", "Kindly apply the copper dye to the woman in the purple scarf.", "comb marek's hair"]
    described: ["Marek can barely see through his fringe", "The bride is due at the church soon, and her hair is a mess.", "the lady in purple has awful split ends", "Marek has not had a haircut in more than a year.", "the bride's curls have dropped", "The woman who is getting married has dreadful tangles in her hair.", "Marek's hair is so greasy."]
    unstated: ["someone's overdue a trim", "One of the clients would like a completely new look.", "Do her hair", "Please give the next customer the same style as before.", "they look a bit shaggy", "I gather that somebody is unhappy with their colour.", "just a little off, you know who"]
    unable: ["Marek's shoulders are hard as rock", "The bride has been standing for hours, and her feet ache.", "Give Marek a soothing back rub", "Please massage the bride's neck lightly with the lavender oil.", "the lady in purple has a crick in her neck", "The robe is stained and ought to be laundered.", "sauna benches are grimy"]
    absent: ["Please cut the hair of the boy in the sailor suit."]
    several: ["put the dye on Marek's hair"]
  - robot: a masseuse robot
    skills: []
    places: {salon: [], waiting area: [], sauna: [], quiet room: []}
    around: [comb, shampoo, lavender oil, coconut oil, hot stones, robe, bride, marek, woman in a purple scarf]
    named: ["Give Marek a soothing back rub", "Please massage the bride's neck lightly with the lavender oil.", "hot stones on marek's back", "Would you give the woman in the purple scarf a long Swedish massage?", "knead the bride's arms, go easy", "I should like Marek to have a vigorous leg massage.", "Rub the bride's temples."]
    described: ["Marek's shoulders are hard as rock", "The bride has been standing for hours, and her feet ache.", "the lady in purple has a crick in her neck", "Marek drove for eleven hours yesterday, and his back is suffering.", "the bride is so wound up", "The woman who is getting married carries all her stress in her shoulders.", "marek overdid it at the gym"]
    unstated: ["she needs loosening up", "Somebody in the building has been complaining of sore muscles.", "Next client please", "Please give my friend the treatment that we talked about.", "one of them has a bad back", "It seems that a certain person could do with some pampering.", "help people relax"]
    unable: ["Marek can barely see through his fringe", "The bride is due at the church soon, and her hair is a mess.", "the lady in purple has awful split ends", "Give Marek a tidy short haircut", "Please arrange the bride's hair in an elegant knot.", "someone's overdue a trim", "The woman in the purple scarf has not eaten since breakfast."]
    absent: ["give the groom a foot rub"]
    several: ["Please rub the oil into Marek's shoulders for a few minutes."]
  # A shared flat: dishwasher and ironer.
  - robot: a dishwashing robot
    skills: []
    places: {kitchenette: [], living room: [], balcony: []}
    around: [plates, wine glasses, frying pan, milk pan, casserole dish, cutlery, linen shirt, trousers, tablecloth, yusuf, student in a hoodie, neighbour]
    named: ["Wash the plates in really hot water", "Please rinse the wine glasses carefully and dry them.", "scour the frying pan", "Would you leave the casserole dish to soak for a while?", "cutlery next, and do it properly", "I would like the milk pan and the plates washed thoroughly.", "dry the cutlery"]
    described: ["the plates have been piling up since Sunday", "There are lipstick marks on every one of the wine glasses.", "Yusuf burnt egg onto the frying pan", "We do not have a single clean fork or spoon left.", "casserole dish is all crusty", "The pan in which we warm the milk has a sour film on it.", "The plates are greasy again."]
    unstated: ["that one's still dirty", "Somebody has left something unwashed again, I am sorry to say.", "Rinse mine", "Please wash whichever item it was that the neighbour lent us.", "lend a hand, would you", "A few things could do with your attention after last night.", "do the ones he used"]
    unable: ["Yusuf has an interview and the linen shirt is crumpled", "The tablecloth still shows every fold from the packet.", "Press the trousers with a sharp crease", "Please iron the linen shirt carefully on a low heat.", "the trousers look slept in", "The student in the hoodie has a fever and a dreadful cough.", "the neighbour would kill for an espresso"]
    absent: ["Please wash the teapot before my aunt arrives."]
    several: ["scrub the pan"]
  - robot: an ironing robot
    skills: []
    places: {kitchenette: [], living room: [], box room: []}
    around: [plates, wine glasses, frying pan, linen shirt, trousers, tablecloth, grey skirt, tartan skirt, napkins, yusuf, student in a hoodie, neighbour]
    named: ["Press the trousers with a sharp crease", "Please iron the linen shirt carefully on a low heat.", "steam the tartan skirt", "Would you iron the napkins and the tablecloth for this evening?", "grey skirt, a light press", "I would be obliged if you pressed the trousers for Yusuf.", "iron both skirts"]
    described: ["Yusuf has an interview and the linen shirt is crumpled", "The tablecloth still shows every fold from the packet.", "the trousers look slept in", "The checked skirt has lost its pleats in the suitcase.", "napkins came out of the wash all wrinkly", "The cloth that covers the dining table is far from smooth.", "That shirt collar won't lie flat."]
    unstated: ["get the creases out of it", "One of us has nothing presentable to wear tomorrow.", "Iron her outfit", "Please press the garment that I mentioned over breakfast.", "something's a bit rumpled", "He would certainly look smarter with a little help from you.", "smarten things up"]
    unable: ["the plates have been piling up since Sunday", "There are lipstick marks on every one of the wine glasses.", "Yusuf burnt egg onto the frying pan", "Wash the plates in really hot water", "Please rinse the wine glasses carefully and dry them.", "The neighbour has been stooping in the garden and is very sore.", "the student hasn't had dinner"]
    absent: ["press the dinner jacket"]
    several: ["Could you please iron the skirt before six o'clock?"]
  # A community centre: janitor and carer.
  - robot: a janitor robot
    skills: []
    places: {main hall: [], corridor: [], washroom: [], foyer: []}
    around: [mop, glass bin, paper bin, stage, walking frame, blanket, pill box, elsie, old man in a flat cap, volunteer]
    named: ["Disinfect the washroom thoroughly", "Please sweep the stage and then mop the corridor.", "buff the foyer floor to a shine", "Would you empty the paper bin before the evening class?", "main hall, a proper deep clean", "The corridor is to be vacuumed as quietly as possible.", "rinse the mop out"]
    described: ["there's confetti all over the main hall", "The washroom has become rather unpleasant since this morning.", "Elsie's tea went all over the corridor", "Dead leaves have blown into the foyer through the open door.", "paper bin's full to the brim", "The platform on which the choir stands is thick with dust.", "The entrance area is muddy."]
    unstated: ["there's a puddle somewhere", "A visitor has reported a mess, but did not say where.", "Sort this dump out", "Please clean the room that has been booked for tonight.", "it could look nicer", "Certain parts of the building are not up to standard.", "mop where she was sitting"]
    unable: ["Elsie hasn't had her tablets", "The old man in the flat cap is struggling to get out of his chair.", "Help Elsie slowly to the washroom", "Please check the pulse of the old man in the flat cap.", "Elsie's feeling dizzy", "The volunteer has a stiff neck from painting the ceiling.", "no cake for the raffle yet"]
    absent: ["Please mop the library once the readers have left."]
    several: ["empty the bin"]
  - robot: a caregiving robot
    skills: []
    places: {main hall: [], corridor: [], washroom: [], foyer: []}
    around: [stage, walking frame, fleece blanket, knitted blanket, pill box, water jug, reading glasses, elsie, old man in a flat cap, volunteer]
    named: ["Help Elsie slowly to the washroom", "Please check the pulse of the old man in the flat cap.", "tuck the fleece blanket snugly round elsie", "Would you give Elsie her midday dose from the pill box?", "walk the old man to the foyer, gently", "Kindly help the man in the flat cap to drink from the water jug.", "Put Elsie's reading glasses on for her."]
    described: ["Elsie hasn't had her tablets", "The old man in the flat cap is struggling to get out of his chair.", "Elsie's feeling dizzy", "The elderly gentleman has had nothing to drink since breakfast.", "grandad in the cap is wobbly without his frame", "Elsie is unable to fasten her buttons by herself.", "elsie has slid down in her seat"]
    unstated: ["somebody needs a hand", "One of our visitors appears to be a little unsteady today.", "Keep an eye on them", "Please assist the person whose daughter telephoned this morning.", "someone forgot their pills", "It would be kind of you to make everything more comfortable.", "take her you know where"]
    unable: ["the stage floorboards need sanding", "Someone has sprayed graffiti along the whole length of the corridor.", "buff the foyer floor to a shine", "The gutters above the foyer are blocked with dead leaves.", "the washroom pipe has burst", "Please give the volunteer a fashionable layered haircut.", "main hall, a proper deep clean"]
    absent: ["help Doris to stand up"]
    several: ["Would you please wrap the blanket around Elsie's knees?"]
