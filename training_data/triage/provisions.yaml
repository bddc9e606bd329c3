# Model-written and model-labelled.
version: 1
rooms:
  # Corner shop
  - places: {user: [], till: [twix, polo mints, lighter], chiller: [fanta, ribena, whole milk, skimmed milk],
        front rack: [banana, onion, white loaf], back rack: [persil, toilet roll, marmite], dustbin: []}
    named: ["Bring me the Twix", "take the marmite to the till", "Chuck the onion in the dustbin.", "Head over to the chiller",
        "could you lift the toilet roll", "Run the Ribena over to me", "Ditch the banana, then fetch the lighter",
        ["Fetch the milk", "Which milk: whole or skimmed?", "skimmed pls"]]
    described: ["Get me the fruit", "I need the laundry detergent", "put the vegetable by the till", "Pass the blackcurrant drink."]
    any: ["Grab me a milk", "something to drink, please"]
    several: ["Put the lighter on the rack", "Throw away the milk.", "bring that drink from the chiller"]
    unstated: ["Fetch my usual", "move the persil", "Can you bin the expired one?"]
    absent: ["Pick up the newspaper", "Go to the stockroom", "I'd like a Snickers.", "put the fanta in the freezer",
        ["Pass me that", "Which one: twix, polo mints or lighter?", "the scratch card"]]
    unable: ["Slice the white loaf", "unwrap the twix for me", "How much is the Marmite?"]
  - places: {user: [], till: [snickers, newspaper, matches], freezer: [cornetto, frozen peas],
        rack: [apple, peach, bleach, toilet roll], stockroom: [whole milk, orange fanta, lemon fanta], dustbin: []}
    named: ["Pick up the newspaper", "Go to the stockroom", "I'd like a Snickers.", "Throw away the milk.", "Fetch the milk",
        "Haul the bleach to the stockroom", "keep hold of the matches", "Get rid of the peach!"]
    described: ["bring the ice cream", "Can I have something to read?", "hold the chocolate bar"]
    any: ["A fanta would be nice", "Take any fruit to the till.",
        ["Bin the fanta", "Which fanta: orange or lemon?", "either, doesn't matter"]]
    several: ["Get me the fruit", "put the fanta in the freezer", "Hand over the fizzy drink"]
    unstated: ["Put the matches over there.", "get what that customer asked for", "Sort the shop out"]
    absent: ["Bring me the Twix", "take the marmite to the till", "I need the laundry detergent", "Head over to the chiller"]
    unable: ["Ring up the apple", "light the matches", "Please defrost the peas."]
    withdrawn: [["move the cornetto", "Where: till, rack or stockroom?", "actually leave it"]]

  # Cinema lobby
  - holding: maltesers
    places: {user: [], kiosk: [sweet popcorn, salted popcorn, nachos, hot dog], drinks stand: [sprite, evian, straw, straw, straw],
        ticket desk: [3d glasses, skittles], bench: [napkin], litter bin: []}
    named: ["Put it down", "let go of that", "Set it on the bench.", "you can release it now", "Bring me the nachos",
        "Take two straws to the bench, then come back", "roll over to the ticket desk", "Toss the hot dog", "Drop what you're holding, please"]
    described: ["I'd like the water", "get me something to wipe my fingers", "Fetch the lemon-lime soda."]
    any: ["Any popcorn will do", "bring a snack to the bench"]
    several: ["Pick up the popcorn", "leave the popcorn at the ticket desk",
        ["Get my popcorn", "Which popcorn: sweet or salted?", "yes"]]
    unstated: ["Take the Skittles to the right place", "bring what she ordered", "Get the one I paid for."]
    absent: ["Go to screen two", "Can I get a coffee?", "bring the booster seat", "Put the Evian in the fridge"]
    unable: ["Warm up the nachos", "squirt mustard on the hot dog", "When does the film start?"]
    withdrawn: [["Bin the popcorn", "Which popcorn: sweet or salted?", "no wait, don't"]]
  - places: {user: [], kiosk: [toffee popcorn, pretzel, coffee, haribo, revels], fridge: [evian, volvic, tango],
        screen one: [booster seat, empty cup, empty cup], screen two: [umbrella], litter bin: []}
    named: ["Pick up the popcorn", "Go to screen two", "Can I get a coffee?", "bring the booster seat", "Dump both empty cups",
        "carry the haribo to screen one", "Snag the Revels for me.",
        ["Take the tango to the screen", "Which screen: one or two?", "the second"]]
    described: ["Fetch the hot drink", "it's raining, get something to keep me dry", "Bring the gummy sweets.",
        ["hold that", "Which one: pretzel, coffee or haribo?", "the twisted bready thing"]]
    any: ["get me a bottle of water", "Some sweets please, you choose"]
    several: ["I'd like the water", "Wait at the screen.", "bin that bag of sweets"]
    unstated: ["Put the pretzel down there", "fetch my kid's favourite", "Relocate the umbrella."]
    absent: ["Bring me the nachos", "Toss the hot dog", "roll over to the ticket desk", "get me something to wipe my fingers"]
    unable: ["Stir the coffee", "can you open the volvic", "Sweep screen one."]

  # Sports club bar
  - places: {user: [], bar: [guinness, heineken, peanuts, corkscrew], cooler: [blue gatorade, red gatorade, tonic water, lime],
        pool table: [pint glass, pint glass, pint glass], window table: [bar towel], bottle bank: []}
    named: ["Guinness please", "Collect all the pint glasses and leave them at the bar", "get the corkscrew", "Make your way to the cooler.",
        "Shift the peanuts to the pool table", "grip the bar towel", "Recycle the Heineken"]
    described: ["Bring me the citrus fruit", "pass the stout", "I've spilt my pint, get something absorbent",
        ["Grab the gatorade", "Which gatorade: blue or red?", "the one the colour of the sky"]]
    any: ["I could use a beer", "take one of the gatorades to the bar"]
    several: ["Bring the sports drink", "put the lime on the table", "Hand me the beer."]
    unstated: ["Same again, please", "take the tonic water to his spot", "Get the captain's drink"]
    absent: ["Fetch the darts", "go to the changing room", "Bring me some wine.", "is there a sandwich you could bring"]
    unable: ["Pour the Guinness", "cut the lime into wedges", "Rinse the pint glasses, please."]
    withdrawn: [["Go to the table", "Which table: pool or window?", "forget it, stay put"]]
  - places: {user: [], bar: [carlsberg, merlot, chardonnay, pork scratchings], table: [darts, lime, lemon, beer mat, beer mat],
        changing room: [lucozade sport, ice pack, deodorant], terrace: [], waste bin: []}
    named: ["Fetch the darts", "go to the changing room", "put the lime on the bar", "Deliver the merlot to the terrace.",
        "Bring two beer mats and then bin the lemon", "hang on to the ice pack", "Lose the pork scratchings, they're stale"]
    described: ["Bring the sports drink", "Hand me the beer.", "twisted my ankle, need something cold", "Take the white wine outside to the terrace"]
    any: ["Bring me some wine.", "pick up anything from the table"]
    several: ["Bring me the citrus fruit", "Take the wine to the table", "hold that bottle of wine",
        ["throw out the wine", "Which wine: merlot or chardonnay?", "hm?"]]
    unstated: ["Put the deodorant where it belongs", "give me the other one", "Could you move the Carlsberg?"]
    absent: ["Guinness please", "get the corkscrew", "Make your way to the cooler.", "grip the bar towel",
        ["Pass the wine", "Which wine: merlot or chardonnay?", "the prosecco"]]
    unable: ["Uncork the merlot", "play darts with me", "Spray the deodorant around."]

  # Camper van
  - places: {user: [], cool box: [cheddar, bacon, carrot, tropicana], top locker: [heinz beans, nutella, pg tips],
        bottom locker: [tin opener, fairy liquid, bug spray], fold-out table: [enamel mug, torch], rubbish bag: []}
    named: ["Hand me the Nutella", "stow the torch in the top locker", "Pick the mug up.", "bring the tin opener so I can open the beans",
        "Scrap the bacon", "move over to the cool box", "Pop the cheddar on the table",
        ["Stash the mug in the locker", "Which locker: top or bottom?", "bottom one"]]
    described: ["Bring the vegetable", "the mosquitoes are biting, help", "I want the cheese", "Get the tea bags, please."]
    any: ["Find me something to eat", "put the torch in either locker"]
    several: ["Put the carrot in the locker", "go to the locker", "Fetch me that thing on the table."]
    unstated: ["Pack the bug spray away", "get what I had yesterday", "Bring it here"]
    absent: ["Pass me the ketchup", "Put the mug in the sink.", "I need a blanket", "drive to the awning",
        ["Move the nutella", "Where: cool box, fold-out table or bottom locker?", "onto the dashboard"]]
    unable: ["Fry the bacon", "switch the torch on", "Would you grate the cheddar?"]
  - holding: frying pan
    places: {user: [], locker: [ketchup, pot noodle, nescafe, marshmallows], sink: [sponge, carrot, courgette],
        bunk: [blanket, road atlas], awning: [brie, gouda], rubbish bag: []}
    named: ["Just set it down.", "put that down please", "Let go", "leave it in the sink", "Pass me the ketchup", "I need a blanket",
        "drive to the awning", "Put the carrot in the locker", "Okay, unhand the pan"]
    described: ["Get the instant coffee", "we're lost, bring the map", "Bring the green vegetable to me."]
    any: ["Fetch a cheese, whichever", "bring me one of the vegetables",
        ["Get the cheese", "Which one: brie or gouda?", "surprise me"]]
    several: ["Bring the vegetable", "I want the cheese", "throw that cheese out"]
    unstated: ["Bring the thing I forgot", "the sponge goes over there", "Get the van organised."]
    absent: ["Hand me the Nutella", "Scrap the bacon", "move over to the cool box", "the mosquitoes are biting, bring repellent"]
    unable: ["Toast the marshmallows", "fold my blanket", "Get the courgette and chop it."]
    withdrawn: [["Shift the road atlas", "Where: locker, sink or awning?", "nah I'll do it myself"]]

  # Ferry buffet
  - places: {user: [], hot counter: [meatballs, fish soup, mashed potato], cold counter: [herring, prawn salad, rye bread, kiwi],
        drinks station: [tuborg, apple juice, orange juice], tray rack: [tray, fork, fork, spoon], slop bin: []}
    named: ["Get me the soup", "Ferry the meatballs over to me", "two forks and a spoon please", "Proceed to the drinks station.",
        "discard the herring", "Raise the tray", "Apporte-moi le kiwi"]
    described: ["Bring me the lager", "I need something to eat soup with", "fetch the juice made from citrus",
        ["bring me that one", "Which one: herring, rye bread or kiwi?", "the fruit"]]
    any: ["I'll have a juice", "Bring any hot dish."]
    several: ["Take the tray to the counter", "pass the juice", "Go and wait by the counter",
        ["Bin the juice", "Which juice: apple or orange?", "the fruit one"]]
    unstated: ["Get what my wife likes", "carry the rye bread there", "I'll have the same as him."]
    absent: ["Bring the seasickness pills", "go to the sun deck", "Can I have the butter?", "Fetch a knife and a fork"]
    unable: ["Reheat the fish soup", "peel the kiwi", "What time do we dock?"]
  - places: {user: [], counter: [tomato soup, pea soup, butter, croissant, boiled egg], shop: [toblerone, seasickness pills, absolut vodka],
        booth: [knife, fork, tray, cranberry juice], sun deck: [], slop bin: []}
    named: ["Bring the seasickness pills", "go to the sun deck", "Can I have the butter?", "Fetch a knife and a fork",
        "Take the tray to the counter", "pass the juice", "Transport the Toblerone to the booth.", "sling the egg in the bin",
        ["I'd like the soup", "Which soup: tomato or pea?", "tomatoe"]]
    described: ["Get the pastry", "feeling queasy, bring the medicine", "Pick up the Swiss chocolate."]
    any: ["Some soup, any kind", "grab a piece of cutlery"]
    several: ["Get me the soup", "Put my soup in the booth.", "pick up that piece of cutlery"]
    unstated: ["Take the vodka you know where", "bring my order", "Toss the one that's gone off"]
    absent: ["Bring me the lager", "discard the herring", "Proceed to the drinks station.", "take the croissant to my cabin"]
    unable: ["Butter the croissant", "shell the egg for me", "Gift wrap the Toblerone."]
    withdrawn: [["dump the soup", "Which soup: tomato or pea?", "Neither, cancel that."]]

  # Dormitory kitchen
  - places: {user: [], fridge: [oatly, eggs, sriracha, leftover pizza], cupboard: [chicken ramen, beef ramen, cheerios, oreos],
        hob: [saucepan, spatula], draining board: [bowl, bowl, bowl, tea towel], trash can: []}
    named: ["gimme the oreos", "Trash the leftover pizza", "Put two bowls in the cupboard and bring me the third", "scoot over to the hob",
        "Hold the saucepan for a sec.", "Return the spatula to the draining board", "my roommate ate my toast, get the cheerios"]
    described: ["Bring me the cereal", "where's the hot sauce, bring it here", "I need something to dry dishes with", "Fetch the dairy-free milk."]
    any: ["get me some ramen", "Grab anything from the fridge",
        ["Bring the noodles", "Which ramen: chicken or beef?", "whatever's closest"]]
    several: ["Toss the ramen", "put the noodles by the hob", "Can you hold the ramen packet?"]
    unstated: ["Bring me Priya's food", "put the eggs back where they were", "Throw that out."]
    absent: ["Put the pizza in the microwave", "fetch the kettle", "I want some yoghurt", "Go to the common room.",
        ["grab my ramen", "Which ramen: chicken or beef?", "shrimp"]]
    unable: ["Scramble the eggs", "wash the bowls", "Turn on the hob, please."]
  - places: {user: [], fridge: [strawberry yoghurt, vanilla yoghurt, tofu, cucumber], worktop: [kettle, shin ramen, weetabix, coco pops],
        microwave: [], common room: [pizza, pringles, monster energy, fork], trash can: []}
    named: ["Put the pizza in the microwave", "fetch the kettle", "Go to the common room.", "Toss the ramen", "Nab the Pringles for me",
        "take hold of the cucumber", "Bin the tofu, bring the fork, then go to the fridge",
        ["Get the cereal", "Which one: weetabix or coco pops?", "not the weetabix"]]
    described: ["I need caffeine, bring me something", "bring the chocolatey cereal", "Pass the bean curd."]
    any: ["I want some yoghurt", "a box of cereal please"]
    several: ["Bring me the cereal", "Move the yoghurt to the worktop.", "chuck that yoghurt"]
    unstated: ["Get my stuff", "Take the pizza to you know where", "deal with this mess"]
    withdrawn: [["Fetch the one I labelled", "Which one: tofu, cucumber or pizza?", "skip it, not hungry now"]]
    absent: ["gimme the oreos", "scoot over to the hob", "Hold the saucepan for a sec.", "I need something to dry dishes with"]
    unable: ["Boil the kettle", "cook the ramen", "Can you descale the kettle?"]

  # Hospital canteen
  - holding: tray
    places: {user: [], servery: [egg sandwich, tuna sandwich, jacket potato, jelly], vending corner: [kitkat, buxton water, actimel],
        staff table: [pear, teaspoon], visitor table: [hand sanitiser, sugar sachet, sugar sachet], food waste: []}
    named: ["Lay it down", "You can put that down now.", "release your grip", "set the tray down right where you are", "Bring me a KitKat",
        "Take both sugar sachets to the staff table", "dispose of the jelly", "Navigate to the servery"]
    described: ["Fetch the fruit, please", "I need to disinfect my hands", "get the sandwich with fish in it", "Bring the wobbly dessert."]
    any: ["Could I have a sandwich?", "leave the pear on any table"]
    several: ["Bring me the sandwich", "Put it on the table.", "go to the table",
        ["Throw away the sandwich", "Which sandwich: egg or tuna?", "I'm not sure"]]
    unstated: ["Get whatever the dietitian recommended", "take the actimel along", "Bring the doctor's lunch."]
    absent: ["Get me a cup of tea", "Take the pear to the ward", "fetch the salt", "Go to the lift."]
    unable: ["Mash the potato", "feed me the jelly", "Page the nurse, please"]
    withdrawn: [["Move the teaspoon", "Where: servery, visitor table or vending corner?", "sorry, ignore me"]]
  - places: {user: [], servery: [ham sandwich, porridge, cup of tea, salt, pepper], table: [pear, grapes, satsuma, napkin],
        trolley: [chocolate ensure, vanilla ensure, beaker], ward: [], food waste: []}
    named: ["Get me a cup of tea", "Take the pear to the ward", "fetch the salt", "Bring me the sandwich", "go to the table",
        "Load the porridge onto the trolley.", "clasp the beaker", "The grapes are mouldy, throw them away",
        ["Bring the Ensure", "Which ensure: chocolate or vanilla?", "both"]]
    described: ["I'd like the oatmeal", "pass the little orange fruit", "Take the hot drink to the ward."]
    any: ["Bring a piece of fruit", "one Ensure, any flavour"]
    several: ["Fetch the fruit, please", "Take the ensure to the ward", "hand me that seasoning"]
    unstated: ["Put the napkin here, no, there", "Get the meal I picked earlier.", "bring the flavour he likes"]
    absent: ["Bring me a KitKat", "dispose of the jelly", "I need to disinfect my hands", "Put the beaker in the dishwasher",
        ["Get the fruit", "Which one: pear, grapes or satsuma?", "a banana"]]
    unable: ["Peel the satsuma", "sweeten my tea", "Is the porridge gluten free?"]

  # Petrol station
  - places: {user: [], cashier desk: [wrigley's gum, mars bar, air freshener], chiller: [dr pepper, cherry powerade, sausage roll],
        car care shelf: [castrol oil, screenwash, de-icer], pump one: [paper towels], pump two: [jerry can, funnel], forecourt bin: []}
    named: ["Lug the jerry can over here", "Take the screenwash to pump two", "pick up the funnel", "Dr Pepper, please.",
        "Swing by the cashier desk", "junk the sausage roll", "Get the Mars bar and the gum"]
    described: ["Bring me the engine lubricant", "my windscreen's frozen, fetch something", "Get the chocolate", "I want the sports drink.",
        ["Go to the pump", "Which pump: one or two?", "the one with the jerry can"]]
    any: ["Bring me a cold drink", "wait at either pump"]
    several: ["Take the oil to the pump", "Drive to the pump.", "pass the drink from the chiller"]
    unstated: ["Bring the paper towels to my pump", "get the thing I came in for", "Move the de-icer, would you?"]
    absent: ["Fetch the charcoal", "go to the car wash", "I need a phone charger.", "Bring me some flowers"]
    unable: ["Fill the jerry can", "top up my screenwash", "Heat the sausage roll."]
    withdrawn: [["Leave the funnel at the pump", "Which pump: one or two?", "oh never mind, found mine"]]
  - places: {user: [], cashier desk: [bounty, milky way, phone charger, sunglasses], pump: [gloves],
        outdoor stand: [charcoal, roses, tulips, castrol oil], car wash: [chamois], chiller: [irn-bru, pasty], forecourt bin: []}
    named: ["Fetch the charcoal", "go to the car wash", "I need a phone charger.", "Take the oil to the pump", "Drive to the pump.",
        "Retrieve the chamois", "scoop up the gloves", "Throw the pasty away and bring the irn bru"]
    described: ["The glare's awful, get me some shades", "bring the coconut bar", "Get the barbecue fuel.", "pass the drink from the chiller"]
    any: ["Bring me some flowers", "a chocolate bar, don't care which",
        ["Pick up the flowers", "Which one: roses or tulips?", "you decide"]]
    several: ["Get the chocolate", "take the bouquet to the cashier desk", "Bin that candy bar."]
    unstated: ["Fetch the ones Mum likes", "put the sunglasses back", "Can you grab this?"]
    absent: ["Lug the jerry can over here", "pick up the funnel", "Dr Pepper, please.", "Put the roses in the boot",
        ["Move the charcoal", "Where: cashier desk, pump or car wash?", "to the garage"]]
    unable: ["Light the charcoal", "plug in the phone charger", "Water the tulips, please"]

  # Beach kiosk
  - places: {user: [], freezer: [magnum, calippo, ice cubes], hatch: [capri-sun, coconut water, doritos, watermelon],
        rail: [nivea sun cream, straw hat, beach ball], left deckchair: [towel], right deckchair: [], bin: []}
    named: ["Bring me the Magnum", "whisk the doritos over to the left deckchair", "Hold up the beach ball.", "Trundle to the freezer",
        "please discard the capri sun", "Stick the watermelon in the freezer", "Bring mir das Calippo, bitte",
        ["Take the hat to the deckchair", "Which deckchair: left or right?", "Left, thanks"]]
    described: ["I'm burning, get the sunblock", "fetch the tortilla chips", "Get me something to dry off with.", "carry the big fruit to me"]
    any: ["An ice lolly or ice cream, any", "get me something to drink"]
    several: ["Put the doritos on the deckchair", "Pass me the drink.", "head to the deckchair",
        ["bring the drink", "Which one: capri-sun or coconut water?", "the drink, yeah"]]
    unstated: ["Get the kids their usual", "Shift the towel.", "bring that one there"]
    absent: ["Fetch the bucket and spade", "Go to the showers", "can I have a lemonade", "Bring me my flip-flops."]
    unable: ["Inflate the beach ball", "rub the sun cream on my back", "Crush the ice cubes."]
  - places: {user: [], freezer: [almond magnum, white magnum, solero], hatch: [lemonade, pineapple, mango, postcard, postcard, postcard],
        deckchair: [flip-flops, bucket, spade], showers: [shampoo], bin: []}
    named: ["Fetch the bucket and spade", "Go to the showers", "can I have a lemonade", "Bring me my flip-flops.", "head to the deckchair",
        "Bring three postcards, then bin the mango", "Seize the spade!", "transfer the shampoo to the hatch"]
    described: ["Pass me the drink.", "get the spiky fruit", "I need something to dig with",
        ["Get the magnum", "Which magnum: almond or white?", "the nutty one"]]
    any: ["Fetch me an ice cream", "take some fruit to the deckchair"]
    several: ["Bring me the Magnum", "Throw the ice cream away.", "pick up the tropical fruit"]
    unstated: ["Bin the melted one", "take the bucket over yonder", "Get what I pointed at."]
    absent: ["Hold up the beach ball.", "I'm burning, get the sunblock", "Get me something to dry off with.", "Put the doritos on the deckchair"]
    unable: ["Dig a hole with the spade", "write the postcards", "Can you juice the pineapple?"]
    withdrawn: [["I want the fruit", "Which one: pineapple or mango?", "changed my mind, nothing"]]

  # Food bank
  - places: {user: [], intake table: [tinned tomatoes, tinned peaches, spam, basmati rice], dry shelf: [penne, fusilli, bovril],
        toiletries shelf: [colgate, pampers, dove soap, dove soap], parcel box: [cabbage], reject crate: [], waste bin: []}
    named: ["Pack the rice in the parcel box", "Bring me the Colgate", "put two dove soaps and the spam in the parcel box",
        "Report to the intake table.", "cart the pampers over to me", "Heave the cabbage into the waste bin", "lift up the bovril"]
    described: ["Get the nappies", "I need the canned meat.", "bring the spiral pasta", "Put the toothpaste in the parcel box"]
    any: ["Add a pasta to the parcel box", "bring me any two tins",
        ["Fetch the pasta", "Which one: penne or fusilli?", "makes no difference"]]
    several: ["Hand me the pasta", "put the spam on the shelf", "Take that tin to the reject crate."]
    unstated: ["Bin the dented one", "get the next thing on my list", "The rice needs moving."]
    absent: ["Fetch the lentils", "Go to the loading bay", "bring me a razor", "Put the cabbage in the fridge."]
    unable: ["Weigh the rice", "tape up the parcel box", "Open the tinned peaches.", "label the spam"]
    withdrawn: [["Go to the shelf", "Which shelf: dry or toiletries?", "stop, no need"]]
  - holding: bag of flour
    places: {user: [], shelf: [spaghetti, lentils, spam, hobnobs, digestives], fridge: [lurpak, leek],
        loading bay: [gillette razor, ariel pods, smooth peanut butter, crunchy peanut butter], parcel box: [], waste bin: []}
    named: ["Down it goes, let go", "put down the flour", "Stop holding that.", "Would you set that down?", "pop it in the parcel box",
        "Fetch the lentils", "Go to the loading bay", "bring me a razor", "put the spam on the shelf",
        ["Pack the peanut butter in the parcel box", "Which peanut butter: smooth or crunchy?", "crunchy"]]
    described: ["Hand me the pasta", "Get the thing for shaving.", "bring the dairy product", "Take the laundry capsules to the shelf"]
    any: ["Get a packet of biscuits", "either peanut butter, bring it here"]
    several: ["Bring the biscuits", "move the peanut butter to the shelf",
        ["Bin the biscuits", "Which one: hobnobs or digestives?", "the round ones"]]
    unstated: ["Pack what the family requested", "take it to the usual spot", "Fetch this morning's donation."]
    absent: ["Bring me the Colgate", "Get the nappies", "Pack the rice in the parcel box", "Report to the intake table."]
    unable: ["Sift the flour", "trim the leek please", "Bring the spam and open it."]

  # Ski hut
  - places: {user: [], counter: [hot chocolate, mulled wine, apple strudel, goulash], pantry: [milka, ovaltine, sauerkraut, potato],
        fireside: [firewood, firewood, firewood, mittens], porch: [almdudler], compost bucket: []}
    named: ["Bring me the strudel", "Carry two bits of firewood to the porch, then get the Milka", "compost the potato", "Come to the fireside.",
        "would you mind holding the mittens", "Send the goulash my way", "Milka please, not the Ovaltine"]
    described: ["Get the cocoa from the counter", "my hands are freezing, bring something to wear", "Fetch the pickled cabbage.", "I'd like the stew",
        ["Bring the hot drink", "Which one: hot chocolate or mulled wine?", "the alcoholic one"]]
    any: ["Something warm to drink, please", "get me anything sweet"]
    several: ["Pass the hot drink", "take my drink to the porch", "Hold that item from the pantry."]
    unstated: ["Get what the instructor had", "put the mittens in their place", "Tidy up a bit."]
    absent: ["Fetch my goggles", "go to the boot room", "Bring me a pretzel.", "Put the goulash in the oven",
        ["Move the firewood", "Where: counter, pantry or porch?", "the shed"]]
    unable: ["Chop the firewood", "warm the mulled wine", "Will it snow tomorrow?"]
  - places: {user: [], counter: [espresso, apple strudel, cherry strudel, pretzel], oven: [],
        pantry: [ricola, emmental, salami, garlic, honey], boot room: [goggles, lip balm, ski wax], compost bucket: []}
    named: ["Fetch my goggles", "go to the boot room", "Bring me a pretzel.", "Slide the pretzel into the oven", "pluck the garlic from the pantry",
        "Do away with the salami", "Bring the honey, then the emmental, then the espresso",
        ["Fetch the strudel", "Which strudel: apple or cherry?", "Actually the pretzel"]]
    described: ["Pass the hot drink", "get the throat sweets", "I want the cured meat.", "Bring something for chapped lips"]
    any: ["I fancy a strudel", "bring one thing from the pantry, your pick"]
    several: ["Bring me the strudel", "put the strudel in the oven", "Compost that fruit pastry."]
    unstated: ["Bring the one I reserved", "move the ski wax please", "Put it next to that."]
    absent: ["compost the potato", "Come to the fireside.", "would you mind holding the mittens", "I'd like the stew"]
    unable: ["Preheat the oven", "melt the emmental", "Wipe my goggles clean."]
    withdrawn: [["Take the honey over", "Where: counter, oven or boot room?", "scratch that"]]

  # Hotel breakfast room
  - places: {user: [], buffet: [special k, bagel, blueberry muffin, bran muffin, grapefruit], tea station: [earl grey, peppermint tea, canderel],
        corner table: [plate, plate, marmalade], kitchen: [philadelphia, smoked salmon, dettol], swing bin: []}
    named: ["I'll take the bagel", "Clear both plates to the kitchen", "grasp the marmalade", "Walk over to the tea station.",
        "Throw out the grapefruit", "bring the philadelpia", "Serve the smoked salmon at the corner table",
        ["Bring the muffin", "Which muffin: blueberry or bran?", "first one"]]
    described: ["Get me the sweetener", "fetch the cream cheese", "Could I have the fish?", "Bring the disinfectant here."]
    any: ["A muffin, please", "bring whichever tea is nearest"]
    several: ["Pass me the tea", "Put the muffin on the corner table.", "bin the muffin",
        ["hold the tea", "Which one: earl grey or peppermint tea?", "asdf"]]
    unstated: ["Bring my regular breakfast", "Take the Special K across.", "get the thing I'm not allergic to"]
    absent: ["Bring me some toast", "go to reception", "I need the maple syrup.", "Drop the bagel in the toaster"]
    unable: ["Brew the Earl Grey", "spread marmalade on the bagel", "Halve the grapefruit, please."]
  - places: {user: [], buffet: [white toast, brown toast, lemon muffin, maple syrup, pancakes], tea station: [green tea, alpro soya],
        reception: [mints, room key], kitchen: [mushrooms, haddock, kippers, cif], swing bin: []}
    named: ["go to reception", "I need the maple syrup.", "Pass me the tea", "bin the muffin", "Bring over the pancakes",
        "Drop the room key off at the buffet", "pick the mints up and hold them", "Take the Cif to reception and the alpro to me"]
    described: ["Get the plant milk", "bring the cream cleaner", "I need something to unlock my door.",
        ["I'd like the toast", "Which toast: white or brown?", "the darker one"]]
    any: ["Bring me some toast", "fetch a fish, either is fine"]
    several: ["Could I have the fish?", "Throw the toast away", "take the toast to the kitchen"]
    unstated: ["Get room twelve's order", "put the mushrooms there", "Remove the cold one."]
    absent: ["I'll take the bagel", "grasp the marmalade", "Get me the sweetener", "Put the muffin on the corner table.",
        ["Hand me the fish", "Which one: haddock or kippers?", "salmon"]]
    unable: ["Flip the pancakes", "debone the haddock", "Drizzle syrup on my pancakes."]
