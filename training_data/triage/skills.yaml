# Model-written and model-labelled.
version: 1
rooms:
  # Family kitchen: wiping
  - places: {user: [], dining table: [cereal bowl, orange juice, butter dish], left counter: [strawberry jam, apricot jam, bagel], right counter: [sponge, banana], stovetop: [frying pan], bin: []}
    named: ["Bring me the bagel", "I've just wiped the dining table, so the banana can go there now", "sponge please, I need to scrub this stain", "throw away the orange juice, it's gone off", "Could you go to the stovetop?",
      ["Pass the jam", "Which jam: strawberry or apricot?", "apricot"]]
    described: ["I need the thing you cook an omelette in", "get my drink from the dining table", "Fetch the yellow fruit."]
    any: ["a jam, I'm not fussy", "Can I have something to eat?",
      ["put the butter dish on the counter", "Which counter: left or right?", "either's fine"]]
    several: ["Pass the jam", "put the butter dish on the counter", "Would you take that jar over to the stovetop?",
      ["bin the jam", "Which jam: strawberry or apricot?", "yes"]]
    unstated: ["Bring what I had yesterday", "move the frying pan", "the sponge goes back in its usual spot, thanks"]
    absent: ["Get me the peanut butter", "put the cereal bowl in the dishwasher", "I'd love a croissant and the apricot jam.",
      ["I want my usual", "Which one: bagel, banana or orange juice?", "the yoghurt"]]
    unable: ["Wipe the dining table", "can you give the stovetop a wipe?", "wipe down both counters please", "Wipe the counter.", "wipe the windowsill", "Bring me the bagel and then wipe the right counter", "wipe the surface where I do my cooking", "Wipe over there, would you", "Toast the bagel for me", "what's the weather doing today?"]
    withdrawn: [["move the frying pan", "Where: dining table, left counter or right counter?", "actually leave it"]]
  - skills: [find the object, go to the place, pick up the object, put down the object, wipe the place]
    places: {user: [], dining table: [cereal bowl, apple juice, milk], left counter: [strawberry jam, peanut butter, bagel], right counter: [sponge, pear], stovetop: [saucepan], bin: []}
    named: ["Wipe the dining table", "can you give the stovetop a wipe?", "wipe down both counters please", "Bring me the bagel and then wipe the right counter", "Pass the jam", "Get me the peanut butter",
      ["Wipe the counter.", "Which counter: left or right?", "the left one"]]
    described: ["wipe the surface where I do my cooking", "There are crumbs all over the place where we eat, wipe it off", "I'd like the dairy drink",
      ["Wipe over there, would you", "Where: dining table, stovetop or left counter?", "where the sponge is"]]
    any: ["wipe one of the counters, whichever is nearer", "Something to drink would be nice."]
    several: ["Wipe the counter.", "my pear can go on the counter", "Bin the milk, then give that counter a quick wipe"]
    unstated: ["Wipe over there, would you", "wipe the spot I showed you earlier", "Can you shift the saucepan?"]
    absent: ["wipe the windowsill", "Fetch the banana.", "Please wipe the dining table and the high chair",
      ["wipe the spot I showed you earlier", "Where: dining table, left counter or right counter?", "the bathroom shelf"]]
    unable: ["Toast the bagel for me", "wipe the stovetop and boil some milk", "Could you spread the jam on my bagel?", "vacuum under the dining table"]
    withdrawn: [["give the counter a wipe", "Which counter: left or right?", "never mind, I did it myself"]]

  # Conservatory: watering and pruning
  - robot: a gardening robot that waters and prunes plants and carries things around
    skills: [find the object, go to the place, pick up the object, put down the object, water the object, prune the object]
    places: {user: [], east window: [white orchid, pink orchid, cactus], west window: [basil, fern], potting bench: [trowel, gloves, rose bush], compost heap: []}
    named: ["Water the fern", "please prune the rose bush", "The basil looks thirsty, give it some water", "Could you water both orchids and bring me my gloves?", "watr the cactus", "Trowel, please.",
      ["water the orchid", "Which orchid: white or pink?", "both"]]
    described: ["Water the spiky desert plant", "trim back the herb I use for pesto", "I need the tool for digging"]
    any: ["Water any one of the plants so I can see how you do it", "bring me an orchid",
      ["Put the fern by the window", "Which window: east or west?", "you choose"]]
    several: ["water the orchid", "Prune the plant at the west window.", "can you put my trowel by the window",
      ["prune that orchid", "Which orchid: white or pink?", "the orchid"]]
    unstated: ["water the one my sister gave me", "Prune that one", "The cactus needs to go somewhere else, you know where."]
    absent: ["Would you water the tomato plant?", "prune the apple tree", "Bring me the twine",
      ["Prune that one", "Which one: fern, basil or rose bush?", "the lavender"]]
    unable: ["Paint the potting bench green", "water the basil and then open the east window", "why are my fern's leaves turning brown?"]
    withdrawn: [["water the one my sister gave me", "Which one: cactus, fern or basil?", "oh forget it, I watered it this morning"]]
  - places: {user: [], east window: [white orchid, cactus], west window: [basil, fern, watering can], potting bench: [twine, leather gloves, rubber gloves, rose bush, secateurs], compost heap: []}
    named: ["Bring me the twine", "fetch the watering can so I can water the fern", "I pruned the rose bush already, just carry it to the east window", "compost the basil", "Would you mind holding the secateurs?",
      ["I need my gloves", "Which gloves: leather or rubber?", "not the rubber"]]
    described: ["get me something I can tie up stems with", "Pick up the spiky desert plant.", "the herb, over here please",
      ["pass me that", "Which one: twine, secateurs or watering can?", "the thing for cutting"]]
    any: ["Any pair of gloves will do", "put a plant on the potting bench, doesn't matter which"]
    several: ["I need my gloves", "Move the twine to the window.", "could you bring the plant from the east window?",
      ["Move the twine to the window.", "Which window: east or west?", "dunno"]]
    unstated: ["pass me that", "Compost the dead one", "take the fern to where it was last winter"]
    absent: ["Trowel, please.", "can you get the pink orchid", "Carry the cactus out to the shed and bring back the twine",
      ["Compost the dead one", "Which one: basil, fern or cactus?", "the geranium"]]
    unable: ["Water the fern", "please prune the rose bush", "The basil looks thirsty, give it some water", "watr the cactus", "Water the spiky desert plant", "Water any one of the plants so I can see how you do it", "water the orchid", "water the one my sister gave me", "Would you water the tomato plant?", "Paint the potting bench green"]
    withdrawn: [["hand me the gloves", "Which gloves: leather or rubber?", "neither, stop"]]

  # Bar: pouring and stirring
  - places: {user: [], bar top: [lemonade, martini, corkscrew], wine rack: [red wine, rose wine], front booth: [olives, pretzels], back booth: [], glass bin: [empty bottle]}
    named: ["Take the martini to the back booth", "just bring the lemonade, I'll pour it myself", "Pretzels and olives over here!", "i need the corkscrew", "Head over to the wine rack.",
      ["Bring the wine", "Which wine: red or rose?", "red plz"]]
    described: ["Fetch the cocktail", "I can't get this cork out, find me the tool for it", "the soft drink goes to the front booth"]
    any: ["Get me a snack", "could I have a bottle of wine, any colour?",
      ["bring the snack", "Which one: olives or pretzels?", "surprise me"]]
    several: ["Bring the wine", "the martini is for the booth", "Can you put that snack on the bar top?",
      ["the martini is for the booth", "Which booth: front or back?", "huh?"]]
    unstated: ["Same again please", "take the olives to their table", "Get rid of the one that's corked."]
    absent: ["Bring me the stout", "take the red wine out to the terrace", "is there a napkin you could fetch me?",
      ["Same again please", "Which one: martini, lemonade or red wine?", "whisky"]]
    unable: ["Pour the lemonade", "stir my martini, please", "Could you pour me some red wine?", "pour the wine", "Pour me a drink, anything", "Give the cocktail a stir.", "pour me my usual", "Pour the champagne!", "bring the olives and pour the lemonade", "Put this round on my tab"]
    withdrawn: [["take the olives to their table", "Where: front booth, back booth or bar top?", "they've left, cancel that"]]
  - skills: [find the object, go to the place, pick up the object, put down the object, pour the object, stir the object]
    places: {user: [], bar top: [lemonade, martini, stout, glass, glass], wine rack: [red wine, white wine], front booth: [olives], back booth: [napkin], glass bin: []}
    named: ["Pour the lemonade", "stir my martini, please", "Could you pour me some red wine?", "bring the olives and pour the lemonade", "Bring me the stout", "is there a napkin you could fetch me?",
      ["pour the wine", "Which wine: red or white?", "I'll have the white, thanks"]]
    described: ["Give the cocktail a stir.", "I'm driving, so pour the one with no alcohol", "get me the snack from the front booth",
      ["pour me my usual", "Which one: stout, martini or lemonade?", "the dark beer"]]
    any: ["Pour me a drink, anything", "a wine for me, pour whichever you like"]
    several: ["pour the wine", "Stir the martini and take it to the booth", "Would you pour that bottle from the wine rack?",
      ["I'd like the wine poured now", "Which wine: red or white?", "the one in the rack"]]
    unstated: ["pour me my usual", "Stir it", "Pour what the lady ordered earlier."]
    absent: ["Pour the champagne!", "i need the corkscrew", "can you stir my hot chocolate",
      ["Pour what the lady ordered earlier.", "Which one: red wine, white wine or stout?", "it was a cider"]]
    unable: ["Put this round on my tab", "Pour the stout and call me a taxi", "wipe the bar top", "could you heat up the red wine?"]
    withdrawn: [["Stir it", "Which one: martini, lemonade or stout?", "no, don't bother"]]

  # Living room: switches
  - robot: a home helper that fetches things and switches appliances on and off
    skills: [find the object, go to the place, pick up the object, put down the object, switch on the object, switch off the object]
    places: {user: [], sideboard: [radio, brass lamp, fan], coffee table: [novel, reading glasses, magazine], upper shelf: [glass lamp], lower shelf: [heater], sofa: [blanket]}
    named: ["Switch on the radio", "turn the fan off please", "Can you turn on the heater and bring my reading glasses?", "both lamps off, I'm going to bed", "Mach bitte das Radio an", "put the blanket on the coffee table",
      ["Turn on the lamp", "Which lamp: brass or glass?", "the first one"]]
    described: ["I'm boiling, switch on the thing that makes a breeze", "Turn off the lamp on the sideboard.", "my specs, please"]
    any: ["It's getting dark, put a lamp on", "fetch me something to read",
      ["switch that lamp off", "Which lamp: brass or glass?", "whichever, it's just too bright"]]
    several: ["Turn on the lamp", "could you switch the light off?", "The novel goes on the shelf.",
      ["could you switch the light off?", "Which lamp: brass or glass?", "ok"]]
    unstated: ["Switch it off", "turn on the one I always have on in the evening", "Would you put my magazine over there?"]
    absent: ["switch on the television", "Bring me the cushion", "Turn off the radio and the air conditioner.",
      ["Switch it off", "Which one: radio, fan or heater?", "the printer"]]
    unable: ["Fix the fan, it rattles", "read me a chapter of the novel", "Switch on the heater, then fold the blanket"]
    withdrawn: [["turn on the one I always have on in the evening", "Which one: radio, brass lamp or heater?", "skip it, I'm going out"]]
  - holding: remote
    places: {user: [], sideboard: [radio, brass lamp, fan], coffee table: [crime novel, romance novel, reading glasses], upper shelf: [candle], lower shelf: [heater], sofa: [cushion]}
    named: ["Bring me the cushion", "give me the remote, I want to switch on the telly", "You can put it down now.", "The power's off, so fetch the candle", "move the fan to the lower shelf",
      ["Pass my novel", "Which novel: crime or romance?", "romnce"]]
    described: ["my specs, please", "Could I have the whodunnit?", "carry whatever is on the upper shelf to the sideboard",
      ["Put the remote on the shelf", "Which shelf: upper or lower?", "the one with the heater"]]
    any: ["fetch me something to read", "Leave the remote on either shelf."]
    several: ["Pass my novel", "Put the remote on the shelf", "can you take the book over to the sofa?",
      ["can you take the book over to the sofa?", "Which novel: crime or romance?", "the paperback"]]
    unstated: ["the radio should go where Dad likes it", "Bring me the thing I was looking for", "relocate the heater please"]
    absent: ["put the blanket on the coffee table", "I'd like a newspaper.", "Take my reading glasses to the bedroom"]
    unable: ["Switch on the radio", "turn the fan off please", "Can you turn on the heater and bring my reading glasses?", "Mach bitte das Radio an", "Turn off the lamp on the sideboard.", "It's getting dark, put a lamp on", "Turn on the lamp", "Switch it off", "switch on the television", "Fix the fan, it rattles"]
    withdrawn: [["relocate the heater please", "Where: sideboard, sofa or coffee table?", "On second thoughts it's fine where it is"]]

  # Grocery stockroom: scanning and weighing
  - places: {user: [], pallet: [brown rice, basmati rice, flour], cold shelf: [cheddar, yoghurt], dry shelf: [honey, tinned tuna, tinned tuna], checkout: [melon], waste cage: []}
    named: ["Move the flour to the dry shelf", "The melon's been weighed, bring it here", "get both tins of tuna so I can scan them", "Could you dispose of the yoghurt?", "honey to checkout",
      ["Take the rice to the checkout", "Which rice: brown or basmati?", "basmati"]]
    described: ["A customer wants the cheese, take it to the checkout", "bring the stuff bees make", "Pick up the fruit."]
    any: ["grab a bag of rice for me", "I need one dairy product, any will do",
      ["put the melon on the shelf", "Which shelf: cold or dry?", "wherever there's room"]]
    several: ["Take the rice to the checkout", "put the melon on the shelf", "Would you bring me the bag from the pallet?",
      ["I want the rice", "Which rice: brown or basmati?", "asdfg"]]
    unstated: ["Throw out the expired one", "fetch my customer's order", "Can you move the honey?"]
    absent: ["Bring me the lentils", "the cheddar goes in the delivery van", "Get a tin of sardines, please.",
      ["fetch my customer's order", "Which one: flour, honey or cheddar?", "a dozen eggs"]]
    unable: ["Scan the honey", "how about weighing the melon for me?", "scan everything on the pallet", "Weigh the flour and put it on the dry shelf.", "scan the cheese", "Scan any item, I'm testing the system", "please weigh the rice", "scan the one I missed", "Weigh the potatoes", "order more yoghurt from the supplier"]
    withdrawn: [["Throw out the expired one", "Which one: yoghurt, cheddar or melon?", "wait no, I misread the date. leave it"]]
  - robot: a stockroom robot with an arm, a barcode reader and built-in scales
    skills: [find the object, go to the place, pick up the object, put down the object, scan the object, weigh the object]
    places: {user: [], pallet: [brown rice, jasmine rice, flour], cold shelf: [cheddar, whole milk, skimmed milk], dry shelf: [honey, lentils], checkout: [melon], waste cage: []}
    named: ["Scan the honey", "how about weighing the melon for me?", "scan everything on the pallet", "Weigh the flour and put it on the dry shelf.", "Bring me the lentils", "beep the barcode on the skimmed milk, not the whole",
      ["please weigh the rice", "Which rice: brown or jasmine?", "actually the lentils"]]
    described: ["scan the cheese", "Can you weigh the big fruit?", "I need the low-fat milk",
      ["Scan the milk", "Which milk: whole or skimmed?", "the full-fat one"]]
    any: ["Scan any item, I'm testing the system", "weigh a bag of rice, either sort"]
    several: ["please weigh the rice", "Scan the milk", "Once you've scanned the melon, leave it on the shelf.",
      ["could you scan that carton of milk", "Which milk: whole or skimmed?", "not sure"]]
    unstated: ["scan the one I missed", "Weigh this for me?", "The flour needs moving"]
    absent: ["Weigh the potatoes", "Could you dispose of the yoghurt?", "scan the honey and the maple syrup",
      ["scan the one I missed", "Which one: honey, flour or cheddar?", "the olive oil"]]
    unable: ["order more yoghurt from the supplier", "Weigh the cheddar, then cut it in half", "can you mop the floor by the checkout?"]
    withdrawn: [["Weigh this for me?", "Which one: melon, flour or lentils?", "nvm"]]

  # Staff canteen: heating
  - skills: [find the object, go to the place, pick up the object, put down the object, heat the object]
    places: {user: [], fridge: [tomato soup, leek soup, lasagne, salad], serving hatch: [coffee, sausage roll], round table: [fork], long table: [spoon], food waste: []}
    named: ["Heat the lasagne", "my coffee's gone cold, can you warm it up?", "Reheat the leek soup and bring it to me with the spoon.", "sausage roll, heated, please", "Chuck the salad",
      ["heat up the soup", "Which soup: tomato or leek?", "tomato"]]
    described: ["Warm up the pasta dish", "could you heat the drink at the serving hatch", "I need something to eat soup with.",
      ["Heat my lunch", "Which one: lasagne, sausage roll or tomato soup?", "the pastry"]]
    any: ["Heat me a soup, whichever", "i'm starving, warm up anything from the fridge",
      ["Can I get the soup nice and hot?", "Which soup: tomato or leek?", "I like them equally, you pick"]]
    several: ["heat up the soup", "Warm the lasagne and leave it on the table.", "put my fork and spoon on the table"]
    unstated: ["Heat my lunch", "warm up what Priya brought in", "Could you take the coffee over there?"]
    absent: ["Please heat the curry", "bring me a knife", "Warm the chicken soup up for me.",
      ["warm up what Priya brought in", "Which one: lasagne, leek soup or sausage roll?", "her dumplings"]]
    unable: ["Wash my fork", "heat the lasagne and grate some cheese on top", "Would you pour the coffee into a flask?", "how many calories are in a sausage roll"]
    withdrawn: [["Warm the lasagne and leave it on the table.", "Which table: round or long?", "scrap that, I've got a meeting"]]
  - places: {user: [], fridge: [tomato soup, lasagne, greek salad, tuna salad], serving hatch: [coffee, sausage roll, curry], round table: [knife], long table: [spoon], food waste: []}
    named: ["bring me a knife", "I heated the curry a minute ago, could you fetch it?", "Get the lasagne out of the fridge so I can warm it up", "the sausage roll goes on the long table", "Soup and spoon, thanks.",
      ["Chuck the salad", "Which salad: greek or tuna?", "The tuna one, it smells"]]
    described: ["I need my caffeine", "Bring the salad with fish in it", "can you put the pasta dish on the round table?"]
    any: ["I'll take a salad", "bring some food, I don't care what",
      ["take my coffee to the table", "Which table: round or long?", "any"]]
    several: ["Chuck the salad", "take my coffee to the table", "Could you fetch that salad and the knife?",
      ["Could you fetch that salad and the knife?", "Which salad: greek or tuna?", "the cold one"]]
    unstated: ["Bring my lunch", "put the curry where I normally sit", "Throw away the stale one."]
    absent: ["Fetch the leek soup", "put the spoon in the sink please", "I fancy something sweet for pudding",
      ["Bring my lunch", "Which one: curry, lasagne or tomato soup?", "the egg sandwich"]]
    unable: ["Heat the lasagne", "my coffee's gone cold, can you warm it up?", "sausage roll, heated, please", "Warm up the pasta dish", "i'm starving, warm up anything from the fridge", "heat up the soup", "Heat my lunch", "Please heat the curry", "Warm the chicken soup up for me.", "Wash my fork"]

  # Pantry: opening and closing
  - places: {user: [], top rack: [pickle jar, biscuit tin, raisins], bottom rack: [still water, sparkling water], worktop: [lunchbox, tin opener, baked beans], recycling: [egg carton]}
    named: ["Bring the pickle jar, I'll open it", "the door's open, go to the worktop", "Tin opener and baked beans please", "Would you put my lunchbox on the top rack?", "hold the biscuit tin",
      ["I'd like the water", "Which water: still or sparkling?", "second one"]]
    described: ["get the dried fruit", "I need something to open this can with", "Can I have the fizzy one?",
      ["Put the beans on the rack.", "Which rack: top or bottom?", "the higher one"]]
    any: ["Fetch a water", "stick the lunchbox on a rack, either is fine"]
    several: ["I'd like the water", "Put the beans on the rack.", "could you move that bottle to the worktop",
      ["could you move that bottle to the worktop", "Which water: still or sparkling?", "yeah that one"]]
    unstated: ["Get my favourite", "put the raisins back where you found them last week", "Can you bring that over for me?"]
    absent: ["Bring me the crackers", "the pickle jar belongs in the fridge", "I need a bottle of tonic water.",
      ["Get my favourite", "Which one: raisins, biscuit tin or pickle jar?", "marshmallows"]]
    unable: ["Open the pickle jar", "close my lunchbox, please", "Can you get the lid off the biscuit tin?", "open the sparkling water and bring it here", "Open the fizzy one.", "open a bottle of water for me", "Open the water", "shut the one I left open", "Would you open the mustard?", "cook the baked beans"]
    withdrawn: [["Can you bring that over for me?", "Which one: lunchbox, raisins or tin opener?", "It's all right, I'll do it"]]
  - skills: [find the object, go to the place, pick up the object, put down the object, open the object, close the object]
    places: {user: [], top rack: [pickle jar, olive jar, biscuit tin, crackers], bottom rack: [still water, sparkling water], worktop: [lunchbox, baked beans], recycling: []}
    named: ["Open the pickle jar", "close my lunchbox, please", "Can you get the lid off the biscuit tin?", "open the sparkling water and bring it here", "Bring me the crackers", "My wrists are bad today so I wonder if you'd unscrew the olive jar",
      ["Open the water", "Which water: still or sparkling?", "still"]]
    described: ["Open the fizzy one.", "shut the container with the cookies in", "I want the gherkins opened"]
    any: ["open a bottle of water for me", "Open one of the jars, your choice.",
      ["close the jar", "Which jar: pickle or olive?", "doesn't matter"]]
    several: ["Open the water", "close the jar", "Could you shut my lunchbox and put it on the rack?",
      ["can you open that jar?", "Which jar: pickle or olive?", "the glass one"]]
    unstated: ["shut the one I left open", "Open it for me, will you", "the crackers need to be moved"]
    absent: ["Would you open the mustard?", "get the dried fruit", "Close the biscuit tin and the flask",
      ["Open it for me, will you", "Which one: pickle jar, lunchbox or baked beans?", "the ketchup"]]
    unable: ["cook the baked beans", "Open the pickle jar and chop two of them up", "can you label my lunchbox?"]
    withdrawn: [["shut the one I left open", "Which one: lunchbox, biscuit tin or olive jar?", "forget I asked"]]

  # Antique shop: photographing and polishing
  - robot: a shop assistant robot with a camera and a buffing pad, which also carries stock
    skills: [find the object, go to the place, pick up the object, put down the object, photograph the object, polish the object]
    places: {user: [], front cabinet: [pocket watch, silver ring, gold ring], rear cabinet: [blue vase, green vase], window display: [trumpet, globe], packing desk: [candlestick, ledger]}
    named: ["Photograph the globe", "polish the candlestick please", "Could you take a picture of the pocket watch?", "Shine up the trumpet, then put it on the packing desk.", "i need photos of both rings for the website", "Bring my ledger",
      ["photograph the vase", "Which vase: blue or green?", "green"]]
    described: ["Polish the musical instrument", "snap a photo of the timepiece", "Fetch the thing with the world map on it."]
    any: ["Take a photo of a vase, either one", "polish any piece of jewellery",
      ["Would you polish the ring?", "Which ring: silver or gold?", "no preference"]]
    several: ["photograph the vase", "Would you polish the ring?", "put the candlestick in the cabinet",
      ["Get a shot of that ring", "Which ring: silver or gold?", "what?"]]
    unstated: ["Photograph the one that sold this morning", "give this a polish", "Can you put the globe back in its old place?"]
    absent: ["Polish the teapot.", "take a photo of the red vase", "could you bring the music box",
      ["give this a polish", "Which one: trumpet, candlestick or pocket watch?", "my brooch"]]
    unable: ["What's the pocket watch worth?", "photograph the blue vase and gift wrap it", "Play me a tune on the trumpet"]
    withdrawn: [["Photograph the one that sold this morning", "Which one: globe, trumpet or gold ring?", "Don't, the buyer pulled out."]]
  - places: {user: [], front cabinet: [pocket watch, gold ring, music box], rear cabinet: [blue vase, green vase], window display: [trumpet, globe], packing desk: [candlestick, camera, wedding photograph]}
    named: ["could you bring the music box", "Get me the camera, I want to photograph the globe", "The candlestick is polished now and can go in the window display.", "pick up the photograph", "ring to the packing desk",
      ["Bring the vase here", "Which vase: blue or green?", "not the green one"]]
    described: ["I need something to take pictures with", "Fetch the thing with the world map on it.", "hand me the jewellery for a finger",
      ["the customer wants to see that one", "Which one: trumpet, globe or music box?", "the brass instrument"]]
    any: ["Put a vase in the window display", "can you bring any one item from the front cabinet?"]
    several: ["Bring the vase here", "my camera should go in the cabinet", "Would you go and wait by the cabinet?",
      ["my camera should go in the cabinet", "Which cabinet: front or rear?", "in the cabinet"]]
    unstated: ["the customer wants to see that one", "Fetch the piece Mrs Okafor reserved.", "shift the trumpet, would you"]
    absent: ["Bring my ledger", "put the silver ring in the front cabinet", "Could you carry the globe to the storeroom?"]
    unable: ["Photograph the globe", "polish the candlestick please", "Could you take a picture of the pocket watch?", "Shine up the trumpet, then put it on the packing desk.", "Polish the musical instrument", "Take a photo of a vase, either one", "photograph the vase", "give this a polish", "Polish the teapot.", "What's the pocket watch worth?"]
    withdrawn: [["Fetch the piece Mrs Okafor reserved.", "Which one: music box, blue vase or pocket watch?", "hold off, she isn't coming"]]

  # Laundry room: folding, ironing and hanging
  - places: {user: [], dryer: [bath towel, hand towel, jeans], ironing board: [white shirt, iron], wicker basket: [sock, sock, scarf], plastic basket: [], shelf: [detergent]}
    named: ["Bring me the iron", "I've folded the jeans, put them on the shelf", "can you get my shirt? I have to iron it before work", "Both socks into the plastic basket.", "go to the dryer",
      ["hand me the towel", "Which towel: bath or hand?", "bath towel"]]
    described: ["I need the laundry soap", "fetch the thing I wear round my neck in winter", "Could you bring the denim trousers?"]
    any: ["A towel, please", "drop the jeans in whichever basket you like",
      ["Put my shirt in the basket", "Which basket: wicker or plastic?", "all the same to me"]]
    several: ["hand me the towel", "Put my shirt in the basket", "That towel can go on the shelf.",
      ["That towel can go on the shelf.", "Which towel: bath or hand?", "mm"]]
    unstated: ["bring what I'm wearing tonight", "Can you put the scarf in its proper place?", "Get the damp one"]
    absent: ["fetch the pillowcase", "Put the socks in my wardrobe.", "I need some fabric softener",
      ["bring what I'm wearing tonight", "Which one: white shirt, jeans or scarf?", "the black dress"]]
    unable: ["Fold the jeans", "iron my white shirt please", "Would you fold the bath towel and put it on the shelf?", "hang up the scarf", "Fold the denim trousers.", "fold a towel, any towel", "Fold the towel", "iron the one I need for tomorrow", "Can you iron my skirt?", "sew a button on the white shirt"]
    withdrawn: [["Get the damp one", "Which one: bath towel, hand towel or jeans?", "no need any more"]]
  - skills: [find the object, go to the place, pick up the object, put down the object, fold the object, iron the object, hang up the object]
    places: {user: [], dryer: [bath towel, hand towel, jeans], ironing board: [white shirt, striped shirt, iron], wicker basket: [pillowcase, scarf], plastic basket: [], shelf: []}
    named: ["Fold the jeans", "iron my white shirt please", "Would you fold the bath towel and put it on the shelf?", "hang up the scarf", "fetch the pillowcase", "Press both shirts and hang them up.",
      ["Fold the towel", "Which towel: bath or hand?", "do both"]]
    described: ["Fold the denim trousers.", "get the creases out of the piece of bedding", "Could you fold the smaller towel?",
      ["iron the shirt", "Which shirt: white or striped?", "the plain one"]]
    any: ["fold a towel, any towel", "I need a shirt ironed, don't mind which"]
    several: ["Fold the towel", "iron the shirt", "can you get my shirt? I have to iron it before work", "Fold my scarf and pop it in the basket.",
      ["hang that shirt up", "Which shirt: white or striped?", "I can't remember"]]
    unstated: ["iron the one I need for tomorrow", "Fold that, please.", "could you move the pillowcase"]
    absent: ["Can you iron my skirt?", "I need the laundry soap", "fold the jeans and the beach towel",
      ["Fold that, please.", "Which one: jeans, scarf or pillowcase?", "the duvet cover"]]
    unable: ["sew a button on the white shirt", "Wash the jeans and then fold them", "Could you dye my scarf blue?"]
    withdrawn: [["iron the one I need for tomorrow", "Which shirt: white or striped?", "the interview's off, so leave it"]]

  # Restaurant kitchen: slicing, peeling and washing
  - robot: a kitchen assistant that washes, peels and slices ingredients and carries them about
    skills: [find the object, go to the place, pick up the object, put down the object, slice the object, peel the object, wash the object]
    places: {user: [], veg crate: [red onion, white onion, carrot, carrot, cucumber], fruit crate: [lemon, mango], prep table: [baguette, ham], sink: [colander], scraps bucket: []}
    named: ["Slice the cucumber", "peel two carrots for me", "Could you wash the colander?", "Peel and slice the mango, then bring it over.", "cut the baguette into slices pls", "ham, now!",
      ["slice the onion", "Which onion: red or white?", "red, chef's orders"]]
    described: ["Slice the bread", "give the sour yellow fruit a rinse", "I need the thing for draining pasta"]
    any: ["Peel an onion", "can you slice some fruit, whatever we have?",
      ["The onion needs peeling.", "Which onion: red or white?", "either"]]
    several: ["slice the onion", "The onion needs peeling.", "Wash the lemon and put it in the crate",
      ["Wash the lemon and put it in the crate", "Which crate: veg or fruit?", "sure"]]
    unstated: ["slice what table six asked for", "Peel those, would you?", "get the ham out of here and put it you know where"]
    absent: ["Peel the potatoes", "wash my chef's knife", "Bring me the garlic.",
      ["slice what table six asked for", "Which one: ham, baguette or mango?", "salami"]]
    unable: ["Fry the ham", "slice the red onion and caramelise it", "Can you blend the mango into a smoothie?"]
    withdrawn: [["Peel those, would you?", "Which one: carrot, mango or cucumber?", "stop, that dish is off the menu"]]
  - places: {user: [], veg crate: [red onion, carrot, carrot, cucumber, garlic], fruit crate: [lemon, mango], prep table: [baguette, bread knife, paring knife, peeler], sink: [colander], scraps bucket: []}
    named: ["Bring me the garlic.", "pass the peeler so I can do these carrots", "I washed the colander, move it to the prep table", "Can you get the cucumber? It needs slicing and I've got a minute", "bin the onion",
      ["Hand me the knife", "Which knife: bread or paring?", "paring"]]
    described: ["I need the thing for draining pasta", "the citrus goes on the prep table", "Fetch the French loaf, please.",
      ["put the baguette in the crate", "Which crate: veg or fruit?", "the one with the mango"]]
    any: ["get me a knife", "Could I have some fruit?"]
    several: ["Hand me the knife", "put the baguette in the crate", "My knife should go in the sink.",
      ["My knife should go in the sink.", "Which knife: bread or paring?", "the sharp one"]]
    unstated: ["Bring the next ingredient", "throw the mouldy one away", "Would you move the peeler?"]
    absent: ["ham, now!", "Take the mango to the walk-in freezer", "can you find me a whisk and the colander",
      ["Bring the next ingredient", "Which one: garlic, carrot or lemon?", "celery"]]
    unable: ["Slice the cucumber", "peel two carrots for me", "Could you wash the colander?", "Peel and slice the mango, then bring it over.", "Slice the bread", "Peel an onion", "slice the onion", "slice what table six asked for", "Peel the potatoes", "Fry the ham"]

  # Table arm: blocks and bowls
  - robot: a fixed arm that moves things about on a table
    skills: [pick up the object and place it in the place]
    places: {middle of the table: [red block, blue block, yellow block, green ball], red bowl: [], blue bowl: [], tray: [purple block], top left corner: [], bottom right corner: []}
    named: ["Put the red block in the blue bowl", "move the ball to the tray", "yellow block to the top left corner please", "Could you put all the blocks on the tray?", "Place the purple block in the red bowl, then the blue block in the bottom right corner.", "the blue block goes on the tray",
      ["put the block in the red bowl", "Which block: red, blue, yellow or purple?", "yellow"]]
    described: ["Put the banana-coloured block on the tray", "move the block on the tray to the blue bowl", "Drop the round thing in the red bowl.", "put the red block in the bowl of the same colour"]
    any: ["Put a block in the blue bowl", "move the green ball to any corner",
      ["Put the yellow block in the bowl", "Which bowl: red or blue?", "whichever"]]
    several: ["put the block in the red bowl", "Put the yellow block in the bowl", "Can you move the red block to the corner?",
      ["Can you move the red block to the corner?", "Which corner: top left or bottom right?", "yes please"]]
    unstated: ["Move the blue block", "put my favourite colour on the tray", "Could you put the green ball back where it started yesterday?"]
    absent: ["Put the orange block on the tray", "place the red block in the green bowl", "The white ball goes in the blue bowl.",
      ["Move the blue block", "Where: tray, red bowl or blue bowl?", "in the cardboard box"]]
    unable: ["Paint the red block white", "drive to the kitchen and get me a coffee", "Can you bounce the green ball?"]
    withdrawn: [["put my favourite colour on the tray", "Which block: red, blue or yellow?", "cancel"]]
  - robot: a fixed arm that moves things about on a table
    skills: [pick up the object and place it in the place]
    places: {middle of the table: [red block, orange block, green block, green ball, white ball, black ball, black ball], green bowl: [], tray: [], top left corner: [], top right corner: []}
    named: ["Put the orange block on the tray", "place the red block in the green bowl", "Both black balls into the bowl, please.", "would you move the white ball to the top right corner", "Put the green block on the tray, not the green ball",
      ["move the ball to the tray", "Which ball: green, white or black?", "the white one"]]
    described: ["put the snow-coloured ball in the bowl", "The carrot-coloured cube goes in the top left corner", "Can you put the green thing that rolls on the tray?",
      ["Put the block on the tray.", "Which block: red, orange or green?", "the one the colour of grass"]]
    any: ["put any two blocks in the green bowl", "A ball on the tray, please"]
    several: ["move the ball to the tray", "Put the block on the tray.", "put the green one in the bowl", "Could you move the orange block to the top corner?",
      ["put the green one in the bowl", "Which one: green block or green ball?", "green"]]
    unstated: ["Put that one on the tray", "set things up like last time", "The white ball needs to go over there."]
    absent: ["Put the red block in the blue bowl", "yellow block to the top left corner please", "the blue block goes on the tray", "Put a block in the blue bowl", "Put the yellow block in the bowl", "put the block in the red bowl", "Drop the round thing in the red bowl.",
      ["Put that one on the tray", "Which one: red block, green ball or white ball?", "the pink pyramid"]]
    unable: ["Paint the red block white", "put the white ball on the tray and then wash the bowl", "Tell me a joke"]
    withdrawn: [["The white ball needs to go over there.", "Where: tray, green bowl or top left corner?", "nowhere, I changed my mind"]]

  # Table arm: balls and trays
  - robot: a fixed arm that moves things about on a table
    skills: [pick up the object and place it in the place]
    places: {table centre: [pink ball, yellow ball, blue ball, brown block, grey block], wooden tray: [], metal tray: [small red block], white bowl: [], near corner: [], far corner: [large red block]}
    named: ["pink ball in the white bowl", "Transfer the grey block to the metal tray.", "I'd like the yellow ball in the far corner", "Can you put the blue ball in the bowl?", "put evry ball on the wooden tray", "My son knocked the tower over, just put the brown block in the near corner",
      ["Put the red block in the white bowl", "Which red block: small or large?", "large"]]
    described: ["move the sky-coloured ball to the near corner", "Put the biggest red cube on the wooden tray", "whatever is in the far corner goes in the white bowl"]
    any: ["Place a ball on the wooden tray.", "put the brown block on one of the trays",
      ["put the pink ball on the tray", "Which tray: wooden or metal?", "up to you"]]
    several: ["Put the red block in the white bowl", "put the pink ball on the tray", "Would you move the ball to the near corner?",
      ["Would you move the ball to the near corner?", "Which ball: pink, yellow or blue?", "not the pink"]]
    unstated: ["Put the one I'm pointing at in the white bowl", "move the grey block please", "arrange them the way I like"]
    absent: ["Put the green block in the near corner", "could you put the yellow ball in the black bowl", "Move the purple ball to the far corner.",
      ["move the grey block please", "Where: wooden tray, metal tray or white bowl?", "the drawer"]]
    unable: ["Glue the brown block to the grey block", "take a photo of the table", "Put the pink ball in the bowl and answer the door."]
    withdrawn: [["Put the one I'm pointing at in the white bowl", "Which ball: pink, yellow or blue?", "ah, never mind"]]
  - robot: a fixed arm that moves things about on a table
    skills: [pick up the object and place it in the place]
    places: {table centre: [pink ball, purple ball, red block, green block, brown block], wooden tray: [blue ball], white bowl: [], black bowl: [orange block], near corner: [], far corner: []}
    named: ["Put the red block in the white bowl", "put the pink ball on the tray", "Put the green block in the near corner", "Move the purple ball to the far corner.", "Mets le bloc rouge dans le bol noir",
      ["Can you put the blue ball in the bowl?", "Which bowl: white or black?", "black I think"]]
    described: ["the chocolate-coloured block goes on the tray", "Put the ball that's on the tray in the far corner.", "could you put the pink ball in the empty bowl",
      ["green block to the corner", "Which corner: near or far?", "the closer one"]]
    any: ["Put some block or other on the wooden tray", "the purple ball can go in either bowl"]
    several: ["Can you put the blue ball in the bowl?", "green block to the corner", "I want that block on the wooden tray.",
      ["I want that block on the wooden tray.", "Which block: red, green, brown or orange?", "the square one"]]
    unstated: ["Do the same move as before", "put the brown block in its place", "Can you put my lucky ball in the white bowl?"]
    absent: ["Transfer the grey block to the metal tray.", "I'd like the yellow ball in the far corner", "My son wants the yellow ball on the tray", "Place a marble in the black bowl",
      ["Can you put my lucky ball in the white bowl?", "Which ball: pink, purple or blue?", "the gold one"]]
    unable: ["take a photo of the table", "Saw the red block in half", "would you go upstairs and wake my brother?"]
    withdrawn: [["put the brown block in its place", "Where: wooden tray, near corner or far corner?", "just leave it be"]]
