# What generated rooms are made of. Model-written; it has none of the kitchen scene's objects.
# A concept is asked for by `nouns` (singular/plural), by `phrases` or by stating a need. `fits` lists
# every object that answers it, `unsure` those that keep it from being asked, and `foils` near misses.
version: 1

person: user
waste_places: [trash can, trash, bin, waste bin, garbage can, wastebasket, rubbish bin, dumpster, trash bag,
  garbage bin, recycling bin, waste container, dustbin, scrap bin, disposal chute, compost bin]

# Each place, with other words for it. Places in a group are likely to share a room.
place_groups:
  - {left counter: [counter on the left], right counter: [counter on the right], middle counter: [central counter]}
  - {near shelf: [nearby shelf, closer shelf, nearest shelf], far shelf: [distant shelf, farthest shelf, faraway shelf]}
  - {close table: [nearby table, nearest table, closer table], far table: [further table, distant table, table far away]}
  - {top shelf: [upper shelf, highest shelf], bottom shelf: [lower shelf, lowest shelf]}
  - {front desk: [reception, desk in front], back desk: [rear desk, desk at the back]}
  - {coffee table: [low table], dining table: [dinner table], side table: [end table]}
  - {big bench: [large bench], small bench: [little bench]}
  - {table 1: [first table, table one], table 2: [second table, table two], table 3: [third table]}
  - {sofa: [couch, settee], armchair: [chair], tv stand: [television stand], bookshelf: [bookcase]}
  - {bed: [], nightstand: [bedside table, night table], dresser: [chest of drawers], wardrobe: [closet]}
  - {sink: [basin, washbasin], fridge: [refrigerator], stove: [cooker, hob], pantry: [larder], dishwasher: []}
  - {workbench: [bench, work table], tool rack: [rack], storage room: [storeroom, storage], cart: [trolley]}
  - {desk: [writing desk], cabinet: [cupboard], printer: [copier], windowsill: [window, window ledge]}
  - {counter: [countertop, worktop], table: [tabletop], shelf: [shelving], island: [kitchen island]}
  - {front door: [entrance, door], hallway: [corridor, hall], porch: [veranda], garage: [], patio: [terrace]}
  - {laundry basket: [hamper, laundry], washing machine: [washer], ironing board: [], bathtub: [tub, bath]}
  - {nurse station: [nurses], supply closet: [supplies], exam table: [examination table], waiting area: []}
  - {checkout: [till, register], stockroom: [back room], display case: [showcase], loading dock: [dock]}
  - {charging station: [charging dock], lab bench: [bench], fume hood: [hood], locker: [], toy box: [toy chest]}

drawers: [drawer, drawers, top drawer, bottom drawer, left drawer, desk drawer, kitchen drawer]
colours: [red, blue, green, yellow, orange, purple, black, white, brown, gray, pink]
coloured_objects: [block, cube, ball, folder, shirt, marker, cup, towel, box]
coloured_places: [bowl, bowl, tray, plate, basket]
table_places: [top left corner, top right corner, bottom left corner, bottom right corner, middle, left side, right side]

concepts:
  # Drinks
  - &liquids
    nouns: [drink/drinks, beverage/beverages]
    phrases: [something to drink, something to quench my thirst, a refreshment, something to sip on, something to wash this down]
    needs: ["I'm thirsty", My throat is so dry, "I'm parched", "I haven't had anything to drink all day"]
    fits: [sprite, fanta, root beer, ginger ale, dr pepper, cola, orange soda, monster, energy drink, coffee, espresso, latte, green tea, iced tea, herbal tea, water, mineral water, sparkling water, orange juice, apple juice, grape juice, lemonade, milk, gatorade, beer, wine, hot chocolate, smoothie, cherry soda]
    foils: [crackers, dish soap, mug, banana]
  - nouns: [soda/sodas, soft drink/soft drinks, pop/pops]
    phrases: [a can of soda, a fizzy drink, something carbonated, something bubbly]
    fits: [sprite, fanta, root beer, ginger ale, dr pepper, cola, orange soda, cherry soda]
    unsure: [sparkling water, beer, monster, energy drink, lemonade]
    foils: [water, milk, orange juice, coffee]
  - phrases: [something with caffeine, a caffeinated drink, something to keep me awake, a drink to wake me up, a pick-me-up]
    needs: [I can barely keep my eyes open, I need to stay up all night, I need a caffeine boost]
    fits: [coffee, espresso, latte, monster, energy drink, cola, dr pepper]
    unsure: [green tea, iced tea, hot chocolate, cherry soda]
    foils: [sprite, water, milk, orange juice, ginger ale]
  - phrases: [a drink without caffeine, a caffeine-free drink, something to drink that has no caffeine, "a drink that won't keep me up", a non-caffeinated beverage]
    fits: [sprite, fanta, root beer, ginger ale, orange soda, herbal tea, water, mineral water, sparkling water, orange juice, apple juice, grape juice, lemonade, milk, gatorade, smoothie, beer, wine]
    unsure: [hot chocolate, cherry soda]
    foils: [coffee, espresso, cola, monster, dr pepper, energy drink]
  - phrases: ["a drink that isn't fizzy", a non-carbonated drink, something to drink without bubbles, a drink that is not a soda, a still drink]
    fits: [coffee, espresso, latte, green tea, iced tea, herbal tea, water, mineral water, orange juice, apple juice, grape juice, milk, gatorade, hot chocolate, smoothie, lemonade, wine]
    unsure: [beer, sparkling water, monster, energy drink]
    foils: [sprite, cola, fanta, root beer, cherry soda]
  - phrases: [a drink with no sugar, an unsweetened drink, a sugar-free drink, a drink with zero calories, a healthy drink]
    fits: [water, mineral water, sparkling water, green tea, herbal tea]
    unsure: [coffee, espresso, iced tea, milk, latte, smoothie, orange juice, apple juice, grape juice]
    foils: [cola, fanta, monster, root beer]
  - phrases: [something to rehydrate, a drink for after my run, something to replace my fluids]
    needs: [I just got back from a long run and feel dehydrated, I have been sweating all afternoon]
    fits: [water, mineral water, gatorade, sparkling water]
    foils: [cola, coffee, cookies]
  - {nouns: [juice/juices], phrases: [a fruit juice, some juice], fits: [orange juice, apple juice, grape juice], unsure: [lemonade, smoothie], foils: [orange soda, grapes, orange]}
  - {nouns: [hot drink/hot drinks], phrases: [something warm to drink], fits: [coffee, espresso, latte, green tea, herbal tea, hot chocolate], foils: [iced tea, lemonade]}
  - {nouns: [alcoholic drink/alcoholic drinks], phrases: [some booze, something with alcohol], fits: [beer, wine], foils: [root beer, ginger ale, grape juice]}
  - {phrases: [an energy drink, an energizing drink in a can], fits: [monster, energy drink], foils: [granola bar, protein bar, sprite]}
  - {phrases: [an orange flavored drink, a drink that tastes of oranges], fits: [fanta, orange soda, orange juice], foils: [orange, cola]}
  - {phrases: [a cherry drink, the cherry flavored pop], fits: [cherry soda], foils: [orange soda, cola]}
  - {phrases: [a citrus drink, something lemony to drink], fits: [lemonade, sprite], unsure: [fanta, orange soda, orange juice], foils: [cola, milk]}
  # Food
  - nouns: [snack/snacks]
    phrases: [something to eat, some food, a bite to eat, something to munch on, something to nibble]
    needs: ["I'm hungry", I skipped lunch, My stomach is growling, "I'm starving"]
    fits: [pretzels, popcorn, crackers, peanuts, almonds, trail mix, potato chips, tortilla chips, chili chips, bbq chips, veggie chips, cookies, chocolate bar, candy, donut, muffin, granola bar, protein bar, banana, orange, pear, peach, grapes, strawberries, mango, plum, sandwich, yogurt, cheese, bagel, carrot, beef jerky]
    unsure: [tomato, cucumber, broccoli, bread, lemon]
    foils: [cola, water, plate]
  - nouns: [fruit/fruits, piece of fruit/pieces of fruit]
    phrases: [some fruit, something that grows on a tree or vine, fresh fruit]
    fits: [banana, orange, pear, peach, grapes, strawberries, mango, plum, lemon]
    unsure: [tomato]
    foils: [orange juice, apple juice, cherry soda, carrot, granola bar]
  - {nouns: [vegetable/vegetables, veggie/veggies], fits: [carrot, cucumber, broccoli, onion, potato], unsure: [tomato], foils: [pear, potato chips, banana]}
  - {nouns: [bag of chips/bags of chips], phrases: [some chips, some crisps, a packet of crisps], fits: [potato chips, tortilla chips, chili chips, bbq chips, veggie chips], foils: [cookies, granola bar]}
  - {phrases: [something spicy, a snack with a kick, the hot and spicy snack], fits: [chili chips], unsure: [hot sauce, bbq chips, black pepper], foils: [potato chips, veggie chips, crackers]}
  - {phrases: ["chips that aren't spicy", some mild chips, chips without any heat], fits: [potato chips, tortilla chips, veggie chips, bbq chips], foils: [chili chips]}
  - {phrases: [a salty snack, something savory and crunchy, something salty to eat], fits: [pretzels, popcorn, crackers, peanuts, potato chips, tortilla chips, chili chips, bbq chips, veggie chips], unsure: [almonds, trail mix, beef jerky, cheese], foils: [cookies, banana, candy]}
  - {nouns: [dessert/desserts, sweet treat/sweet treats], phrases: [something sugary to eat], needs: [I have a sweet tooth], fits: [cookies, chocolate bar, candy, donut, muffin], unsure: [granola bar, yogurt], foils: [pretzels, crackers]}
  - {phrases: [a healthy snack, something nutritious to eat, "a snack that isn't junk food", something light and healthy to eat], fits: [banana, orange, pear, peach, grapes, strawberries, mango, plum, carrot, almonds, yogurt, cucumber, granola bar, protein bar], unsure: [trail mix, peanuts, veggie chips], foils: [potato chips, candy, donut, bbq chips]}
  - {phrases: [a snack bar, a bar to eat on the go], fits: [granola bar, protein bar], unsure: [chocolate bar], foils: [energy drink, soap]}
  - {nouns: [dairy product/dairy products], fits: [milk, yogurt, cheese, butter], unsure: [latte], foils: [bread, orange juice]}
  - {nouns: [condiment/condiments, seasoning/seasonings], needs: [This food is bland], fits: [salt, black pepper, ketchup, mustard, hot sauce]}
  - {nouns: [baked good/baked goods], phrases: [something from the bakery], fits: [bread, bagel, muffin, donut, cookies]}
  - {phrases: [something to sweeten my coffee], needs: [This coffee is too bitter], fits: [sugar, honey], foils: [salt, coffee]}
  # Cleaning and washing
  - &wipes
    phrases: [something to wipe it up, something to clean up a spill, something to soak up the mess, something to clean with, something absorbent, something to wipe the surface]
    needs: [I made a mess and need to wipe it up, There is a puddle on my desk, I just spilled something]
    fits: [paper towels, rag, dish cloth, napkin, towel, wet wipes, scrub pad]
    unsure: [mop, tissues, spray cleaner, dish soap]
  - {nouns: [cleaning product/cleaning products], phrases: [a cleaning agent], fits: [bleach, dish soap, spray cleaner, detergent, disinfectant], unsure: [soap, wet wipes, hand sanitizer]}
  - {phrases: [something to sweep with], needs: [There are crumbs all over the floor], fits: [broom, dustpan], unsure: [mop]}
  - {phrases: [something to clean my hands with], needs: [My hands are full of germs], fits: [soap, hand sanitizer, wet wipes], unsure: [dish soap, towel, napkin, paper towels]}
  - {phrases: [something to blow my nose], needs: [My nose is running, "I can't stop sneezing"], fits: [tissues], unsure: [napkin, paper towels]}
  - {phrases: [something to dry off with], needs: [I just got out of the shower and am dripping wet], fits: [towel], unsure: [hair dryer], foils: [shampoo, soap]}
  - {phrases: [what I need to brush my teeth], fits: [toothbrush, toothpaste], foils: [hairbrush]}
  - {phrases: [something to untangle my hair], needs: [My hair is a mess], fits: [comb, hairbrush], foils: [toothbrush]}
  - {phrases: [something to shave with], fits: [razor], foils: [comb]}
  - {nouns: [toiletry/toiletries], fits: [toothbrush, toothpaste, shampoo, soap, deodorant, razor, lotion, comb], unsure: [hairbrush, sunscreen, towel, tissues]}
  - {phrases: [something for dry skin], needs: [My hands are cracked and dry], fits: [lotion], foils: [soap, shampoo]}
  # Health
  - {phrases: [something for the pain, a painkiller, something for my headache], needs: [My head is pounding, My back is killing me], fits: [aspirin, ibuprofen], unsure: [ice pack], foils: [cough syrup, bandage, vitamins]}
  - {nouns: [medicine/medicines, medication/medications], fits: [aspirin, ibuprofen, cough syrup, antacid, eye drops], unsure: [vitamins, inhaler], foils: [bandage, thermometer]}
  - {phrases: [something to cover a cut, something for this wound], needs: [I cut my finger, My knee is bleeding], fits: [bandage, gauze, first aid kit], foils: [scissors, knife, aspirin]}
  - {phrases: [something to take my temperature], needs: [I think I have a fever and want to check], fits: [thermometer], foils: [ruler, bandage]}
  - {phrases: [something for the swelling, something cold for my ankle], fits: [ice pack], foils: [blanket]}
  - {phrases: [something for my cough], needs: ["I can't stop coughing"], fits: [cough syrup], foils: [aspirin, eye drops]}
  - {phrases: [something to listen to a heartbeat], fits: [stethoscope], foils: [headphones, syringe]}
  - {phrases: [something to protect my eyes, eye protection], needs: [I am about to grind metal and sparks will fly at my face], fits: [safety goggles], unsure: [sunglasses, helmet], foils: [gloves, earplugs]}
  - {phrases: [something to protect my hands, hand protection], fits: [gloves], unsure: [oven mitt], foils: [helmet]}
  - {nouns: [piece of safety gear/pieces of safety gear], phrases: [some protective equipment], fits: [safety goggles, gloves, helmet, face mask, earplugs]}
  - {phrases: [something to block the noise], needs: [It is far too loud in here], fits: [earplugs, headphones], foils: [speaker]}
  # Office
  - {nouns: [writing tool/writing tools], phrases: [something to write with, something to sign this with], needs: [I have to sign this form], fits: [pen, pencil, marker], unsure: [crayon, highlighter, chalk], foils: [eraser, ruler, notebook]}
  - {phrases: [something to write on, some paper for notes], fits: [notebook, notepad, sticky notes], foils: [pen, novel]}
  - {phrases: [something to rub out pencil marks], needs: [I made a mistake in my pencil sketch], fits: [eraser], foils: [pencil]}
  - {phrases: [something to hold these pages together], needs: [These sheets keep coming apart], fits: [stapler, paper clip, binder], unsure: [glue, tape], foils: [scissors]}
  - {phrases: [something to cut with, something sharp, something to open this package], needs: [I need to cut this string], fits: [scissors, knife, box cutter], unsure: [saw, pruning shears, razor]}
  - {phrases: [something sticky, an adhesive, something to stick this back together], needs: [The handle broke off my vase], fits: [glue, tape, duct tape], unsure: [sticky notes, honey]}
  - {phrases: [something to measure with, something to check the length], needs: [I need to know how wide this is], fits: [ruler, tape measure, calipers], foils: [tape, duct tape]}
  - {phrases: [something to do sums with], needs: [I have to add up these numbers], fits: [calculator], unsure: [phone, laptop, tablet]}
  - {nouns: [office supply/office supplies, stationery item/stationery items], fits: [pen, pencil, marker, eraser, stapler, paper clip, notepad, sticky notes, highlighter, envelope, binder, notebook, ruler], unsure: [scissors, tape, glue, calculator, crayon, chalk]}
  - {phrases: [something to read, some reading material], needs: [I feel like reading], fits: [novel, magazine, newspaper, comic book, textbook], foils: [notebook, reading glasses]}
  - {nouns: [book/books], fits: [novel, textbook, comic book], unsure: [notebook, magazine]}
  - {phrases: ["today's news"], needs: [I want to catch up on the headlines], fits: [newspaper], unsure: [phone, tablet], foils: [novel]}
  - {phrases: [my specs, something to help me see the small print], needs: [This text is all blurry], fits: [reading glasses, magnifying glass], foils: [wine glass]}
  # Devices
  - {nouns: [electronic device/electronic devices, gadget/gadgets], fits: [phone, laptop, tablet, camera, headphones, speaker, remote control, game controller], unsure: [calculator, charger, power bank, flashlight, watch, mouse, keyboard, hair dryer, drill, usb stick]}
  - {phrases: [something to charge my phone], needs: [My phone is about to die, My battery is at two percent], fits: [charger, power bank], unsure: [batteries], foils: [phone, usb stick]}
  - {phrases: [the clicker, the thing for changing channels], needs: [I want to change the channel, The TV is too loud], fits: [remote control], foils: [game controller]}
  - {phrases: [something to listen to music with], fits: [headphones, speaker], unsure: [phone, earplugs]}
  - {phrases: [my cell, my mobile, something to make a call with], needs: [I have to call my sister], fits: [phone], foils: [charger, headphones]}
  - {phrases: [my computer], fits: [laptop], unsure: [tablet], foils: [mouse, keyboard]}
  - {phrases: [something to take pictures with], fits: [camera], unsure: [phone, tablet]}
  - {phrases: [a light, a torch, something to see in the dark], needs: [The power went out, "It's too dark to see under here"], fits: [flashlight, lantern], unsure: [candle, lighter, matches, light bulb]}
  - {phrases: [something to light a candle with, something to start a fire], fits: [lighter, matches], foils: [candle, flashlight]}
  - {phrases: [something that tells the time], fits: [watch, alarm clock], unsure: [phone]}
  - {phrases: [something to save my files on, a flash drive], fits: [usb stick], foils: [binder]}
  # Tools and garden
  - {nouns: [tool/tools], fits: [hammer, screwdriver, wrench, pliers, saw, drill, chisel], unsure: [tape measure, box cutter, level, calipers, trowel, shovel, rake, pruning shears, scissors, paintbrush, knife, soldering iron, multimeter], foils: [nails, screws, rag]}
  - {phrases: [something to drive a nail], needs: [This nail is sticking out], fits: [hammer], foils: [nails, screwdriver]}
  - {phrases: [something to tighten a screw], needs: [A screw came loose], fits: [screwdriver], unsure: [drill], foils: [screws, wrench]}
  - {phrases: [a spanner, something to loosen this bolt], fits: [wrench], unsure: [pliers], foils: [bolts, hammer]}
  - {phrases: [something to make a hole in the wall], fits: [drill], foils: [saw]}
  - {phrases: [something to cut this plank], fits: [saw], foils: [sandpaper, hammer]}
  - {phrases: [something to smooth this wood], needs: [This edge is rough and splintery], fits: [sandpaper], unsure: [chisel], foils: [notepad]}
  - {nouns: [fastener/fasteners], fits: [nails, screws, bolts], unsure: [zip ties, paper clip], foils: [hammer]}
  - {phrases: [something to check the voltage], fits: [multimeter], foils: [soldering iron, batteries]}
  - {phrases: [a lubricant], needs: [This hinge keeps squeaking], fits: [oil can], foils: [glue]}
  - {phrases: [something to tie this up with], fits: [rope, zip ties, string]}
  - {phrases: [something to see if this is straight], fits: [level], unsure: [ruler]}
  - {phrases: [something to water the plants], needs: [My flowers are wilting], fits: [watering can, hose], unsure: [water], foils: [seeds, flower pot]}
  - {phrases: [something to dig with], needs: [I want to dig a hole for this bulb], fits: [trowel, shovel], foils: [rake, seeds]}
  - {phrases: [something to trim the roses], fits: [pruning shears], unsure: [scissors], foils: [rake]}
  - {nouns: [art supply/art supplies], fits: [paintbrush, paint, crayon, sketchbook], unsure: [pencil, marker, chalk, glue]}
  # Tableware
  - {nouns: [utensil/utensils, piece of cutlery/pieces of cutlery], fits: [fork, spoon, knife, chopsticks], unsure: [spatula, whisk], foils: [plate]}
  - {phrases: [something to eat my soup with, something to stir with], fits: [spoon], unsure: [whisk], foils: [fork, knife]}
  - {phrases: [something to drink from, something to pour this into], fits: [mug, wine glass, paper cup], unsure: [bowl, beaker], foils: [water]}
  - {nouns: [dish/dishes], fits: [plate, bowl, mug], unsure: [wine glass, frying pan, fork, spoon, paper cup]}
  - {phrases: [something to open this wine with], fits: [corkscrew], foils: [wine, can opener]}
  - {phrases: [something to hold a hot pan], fits: [oven mitt], unsure: [gloves, towel, dish cloth], foils: [frying pan]}
  - {nouns: [piece of glassware/pieces of glassware], fits: [beaker, flask, test tube, wine glass], unsure: [pipette]}
  # Clothes and going out
  - {nouns: [piece of clothing/clothes, garment/garments], phrases: [something to wear], fits: [sweater, jacket, jeans, t-shirt, scarf, socks, raincoat, hat], unsure: [gloves, sneakers, slippers, boots, helmet], foils: [blanket, hanger]}
  - {phrases: [something to keep me warm, something cozy], needs: ["I'm freezing", It is chilly in here, "I'm shivering"], fits: [blanket, sweater, jacket, scarf], unsure: [socks, hat, gloves, coffee, hot chocolate, green tea, herbal tea, latte], foils: [fan, ice pack, t-shirt]}
  - {phrases: [something to cool me down], needs: [It is boiling in here], fits: [fan], unsure: [ice pack, water, iced tea, lemonade, mineral water], foils: [blanket]}
  - {nouns: [pair of shoes/shoes], phrases: [some footwear], fits: [sneakers, slippers, boots], unsure: [socks]}
  - {phrases: [something to keep me dry outside], needs: ["It's pouring outside and I have to leave", Looks like rain], fits: [umbrella, raincoat], unsure: [jacket, boots], foils: [sunglasses, towel]}
  - {phrases: [some sun protection], needs: ["I don't want to get sunburnt"], fits: [sunscreen], unsure: [hat, sunglasses, umbrella], foils: [shampoo]}
  - {phrases: [my shades], needs: [The sun is in my eyes], fits: [sunglasses], unsure: [hat], foils: [reading glasses]}
  - {phrases: [something to unlock the door], needs: ["I can't get into the car"], fits: [keys], foils: [keyboard, wallet]}
  - {phrases: [my money, something to pay with], needs: [I have to pay the courier], fits: [wallet, credit card], foils: [keys]}
  - {phrases: [something to carry my things in, a bag], fits: [backpack, tote bag, suitcase]}
  - {phrases: [something to rest my head on], needs: [My neck needs some support], fits: [pillow, cushion], foils: [blanket]}
  # Play, pets and rubbish
  - {nouns: [toy/toys], phrases: [something for the kids to play with], fits: [teddy bear, doll, toy car, lego set, puzzle, rubber duck], unsure: [soccer ball, tennis ball, basketball, playing cards, crayon, game controller, chew toy, board game]}
  - {phrases: [a stuffed animal, a cuddly toy], fits: [teddy bear], foils: [toy car]}
  - {nouns: [ball/balls], fits: [soccer ball, tennis ball, basketball], foils: [racket]}
  - {nouns: [piece of gym equipment/pieces of gym equipment], phrases: [something to work out with], fits: [dumbbell, jump rope, yoga mat, kettlebell], foils: [rope]}
  - {nouns: [game/games], fits: [board game, playing cards, puzzle], unsure: [game controller]}
  - {nouns: [musical instrument/musical instruments], fits: [guitar, flute, violin, harmonica], foils: [speaker]}
  - {phrases: [what I need to walk the dog], needs: [Time to take the dog out], fits: [leash], foils: [dog food, chew toy]}
  - {phrases: [something to feed the dog], fits: [dog food], foils: [leash, cat food]}
  - {needs: [The baby needs changing], fits: [diaper], unsure: [wet wipes], foils: [baby bottle, pacifier]}
  - {nouns: [piece of litter/pieces of litter], phrases: [the garbage that is lying around], fits: [empty can, banana peel, used tissue, candy wrapper, crumpled paper, empty bottle]}
  - {nouns: [piece of mail/pieces of mail], fits: [letter, parcel, postcard], unsure: [envelope]}

# What can be spilt, and what wipes it up.
liquids: *liquids
wipes: *wipes

# Objects that no concept asks for.
other_objects: [vase, picture frame, cactus, clipboard, whistle, dice, badge, map, compass, extension cord, funnel,
  petri dish, hdmi cable, coaster, door stop, bike pump, tripod, ticket, hair tie, mouse pad, label maker,
  bucket, spare key card, lunch box, circuit board, gift box, stopwatch, globe, lip balm, nail clippers]

# Requests in other languages: {object} takes a word from `objects`.
languages:
  - bring: ["tráeme {object}", "¿Puedes traerme {object}?", "quiero {object}, por favor", "dame {object}"]
    discard: ["tira {object}", "tira {object} a la basura", "desecha {object}", "botar {object}"]
    spill: ["Se me cayó {object}, necesito algo para secarlo", "Volqué {object}, dame algo con que limpiar"]
    objects: {water: el agua, milk: la leche, coffee: el café, banana: el plátano, beer: la cerveza, keys: las llaves, bread: el pan, phone: el teléfono, orange juice: el zumo de naranja, scissors: las tijeras, wine: el vino, sprite: un sprite, cookies: las galletas}
  - bring: ["apporte-moi {object}", "Peux-tu me donner {object} ?", "je voudrais {object}", "va me chercher {object}"]
    discard: ["jette {object}", "mets {object} à la poubelle", "peux-tu jeter {object}", "débarrasse-moi de {object}"]
    spill: ["J'ai fait tomber {object}, il me faut de quoi essuyer", "Oups, {object} a coulé partout, aide-moi à nettoyer"]
    objects: {water: "l'eau", milk: le lait, coffee: le café, banana: la banane, beer: la bière, keys: les clés, bread: le pain, phone: le téléphone, orange juice: "le jus d'orange", scissors: les ciseaux, wine: le vin, fanta: un fanta, cheese: le fromage}
  - bring: ["bring mir {object}", "Kannst du mir {object} holen?", "ich hätte gern {object}"]
    discard: ["wirf {object} weg", "schmeiß {object} in den Müll"]
    spill: ["Ich habe {object} verschüttet, hol mir etwas zum Aufwischen"]
    objects: {water: das Wasser, milk: die Milch, coffee: den Kaffee, banana: die Banane, beer: das Bier, keys: die Schlüssel, bread: das Brot, wine: den Wein, hammer: den Hammer}
  - bring: ["请给我{object}", "把{object}拿给我", "我想要{object}", "帮我拿{object}来"]
    discard: ["把{object}扔掉", "请丢掉{object}", "把{object}扔进垃圾桶"]
    spill: ["我把{object}打翻了，拿点东西来擦一下", "{object}洒了，帮我清理一下"]
    objects: {water: 水, milk: 牛奶, coffee: 咖啡, banana: 香蕉, beer: 啤酒, keys: 钥匙, bread: 面包, phone: 手机, sprite: 雪碧, orange juice: 橙汁}
