# Model-written and model-labelled.
version: 1
rooms:
  # Pantry
  - places: {user: [], top shelf: [plain flour, rye flour, honey], bottom shelf: [spaghetti, tin of tomatoes, tin of chickpeas, olive oil], vegetable rack: [onion, onion, garlic], worktop: [scales], compost caddy: []}
    named: ["Pass me the olive oil", "put the honey on the worktop", "I need two onions for the soup.", "could you compost the garlic? it's sprouted", "We finished the rice on Sunday so it'll have to be the spaghetti, bring it over",
      ["Fetch the flour", "Which flour: plain or rye?", "rye"], ["Move the scales", "Where: top shelf, bottom shelf or vegetable rack?", "bottom shelf please"]]
    described: ["Get me the thing for weighing ingredients", "bring the pasta", "I'd like the sweet stuff that bees make."]
    any: ["Grab a tin for me, will you", "any flour will do",
      ["bring me the tin", "Which tin: tomatoes or chickpeas?", "don't mind"]]
    several: ["Fetch the flour", "Leave the garlic on the shelf.", "can I have that tin",
      ["Put the honey on the shelf", "Which shelf: top or bottom?", "yes"]]
    unstated: ["Bring what I forgot to add last time", "the scales need moving", "Could you get the ingredient my mum swears by?"]
    absent: ["Bring me the vinegar", "I want a potato", "Take the onion to the windowsill, please.", "hand me the sugar"]
    unable: ["Chop an onion for me", "weigh out 200 grams of rye flour", "How long does spaghetti take to cook?"]
    withdrawn: [["I need the flour", "Which flour: plain or rye?", "actually forget it, we're ordering in"]]
  - places: {user: [], shelf: [bread flour, brown sugar, icing sugar, honey], vegetable rack: [onion, potato, parsnip], windowsill: [vinegar, garlic], pedal bin: []}
    named: ["Fetch the flour", "Leave the garlic on the shelf.", "Bring me the vinegar", "Take the onion to the windowsill, please.", "icing sugar and honey pls",
      ["hand me the sugar", "Which sugar: brown or icing?", "not the icing one"]]
    described: ["I need the main ingredient for baking a loaf", "Throw out the sour liquid standing next to the garlic", "where's that vegetable that makes you cry? bring it here"]
    any: ["Get some sugar, either sort", "Would you pick out a vegetable for me?"]
    several: ["hand me the sugar", "That bag of sugar has ants in it, bin it!", "Bring the honey, then put the sugar on the windowsill",
      ["Can I get the sugar?", "Which sugar: brown or icing?", "the sweet one"]]
    unstated: ["put the vinegar back where it lives", "Toss the one that's gone off.", "this pantry is a disgrace, do something"]
    absent: ["Pass me the olive oil", "put the honey on the worktop", "Get me the thing for weighing ingredients", "bring the pasta", "Grab a tin for me, will you",
      ["the sugar please", "Which sugar: brown or icing?", "caster"]]
    unable: ["Could you peel the parsnip?", "fetch the honey and get the lid off", "Add eggs to my shopping list."]
    withdrawn: [["Shift the potato", "Where: shelf, windowsill or pedal bin?", "no, leave it where it is"]]

  # Living room
  - places: {user: [], sofa: [wool blanket, green cushion, yellow cushion], coffee table: [tv remote, newspaper, coaster, coaster], bookcase: [atlas, crime novel, reading glasses], armchair: [], wastepaper basket: []}
    named: ["remote please", "Put the newspaper on the table", "Can you bring my glasses?", "The dog's been sick on the rug, so get the blanket onto the armchair before he finds it", "go and wait by the bookcase",
      ["Chuck me the cushion", "Which cushion: green or yellow?", "yelow"]]
    described: ["I'm freezing, bring me the thing to wrap up in", "fetch the book of maps", "Hand over the gadget that changes the channel.",
      ["I'd like the book", "Which book: atlas or crime novel?", "the one with the murder in it"]]
    any: ["Bring me something to read", "Stick one of the cushions on the armchair."]
    several: ["put the cushion on the armchair", "May I have the book from the bookcase?", "That cushion, bring it here"]
    unstated: ["Put the atlas over there", "get me what I was looking at last night", "Make the place look nice before the guests arrive."]
    absent: ["Bring the candle over", "I could do with a magazine", "take the coasters to the piano",
      ["fetch my cushion", "Which cushion: green or yellow?", "The purple one."]]
    unable: ["Turn the telly down", "would you read me the newspaper headlines", "Fold the blanket and leave it on the sofa."]
    withdrawn: [["Take this away", "Which one: newspaper, atlas or coaster?", "oh never mind"]]
  - places: {user: [], sofa: [velvet cushion, tv remote], coffee table: [newspaper, stereo remote, candle], side table: [sunglasses, reading glasses, gardening magazine, matches], armchair: []}
    named: ["put the cushion on the armchair", "Bring the candle over", "I could do with a magazine", "Get the matches so I can light the fire.", "TV remote to the side table, newspaper to me",
      ["Pick up the remote", "Which remote: tv or stereo?", "the first one"]]
    described: ["I want my shades", "Could you bring whatever's lying on the sofa that isn't the remote?", "the thing with a wick goes on the side table"]
    any: ["Bring me something to read", "just set the candle on either table",
      ["Put the matches on the table", "Which table: coffee table or side table?", "wherever there's room"]]
    several: ["remote please", "Put the newspaper on the table", "Can you bring my glasses?",
      ["I need my glasses", "Which glasses: sunglasses or reading glasses?", "huh?"]]
    unstated: ["Take the magazine to my usual seat.", "bring the one with the flat battery", "Would you mind relocating the candle?"]
    absent: ["go and wait by the bookcase", "fetch the book of maps", "Bring the newspaper and a pen, I want to do the crossword",
      ["Move the cushion", "Where: armchair, coffee table or side table?", "on the footstool"]]
    unable: ["light the candle", "Please draw the curtains, the sun's in my eyes.", "what's on tonight?"]
    withdrawn: [["give me the remote", "Which remote: tv or stereo?", "Neither, I'm going to bed."]]

  # Bathroom
  - places: {user: [], sink: [toothbrush, toothpaste, soap, razor], towel rail: [bath towel, hand towel], bathtub: [shampoo, rubber duck], cabinet: [plasters, comb], laundry hamper: []}
    named: ["Shampoo, quick!", "bring me my toothbrush", "Drop both towels in the laundry hamper.", "I wonder if you could pop the razor in the cabinet, the kids are coming up", "pick up the rubber duck",
      ["Pass the towel", "Which towel: bath or hand?", "Bath towel, thanks"]]
    described: ["I've nicked my finger and need to cover the cut", "Get the thing I shave with", "put the toy by the sink",
      ["towel please", "Which towel: bath or hand?", "the bigger one"]]
    any: ["Give me a towel", "one of those towels can go in the hamper, you choose"]
    several: ["Pass the towel", "put my towel in the hamper", "Could you bring the soap and the towel?"]
    unstated: ["Hand me the thing, you know the one", "the comb doesn't belong there", "Bring me what my brother left behind.",
      ["Put the soap away", "Where: sink, bathtub or cabinet?", "hmm"]]
    absent: ["I need the hairdryer", "Would you get me the conditioner?", "put the soap on the shower shelf"]
    unable: ["Run me a bath", "squeeze some toothpaste onto my toothbrush", "Can you scrub the bathtub with the soap?"]
    withdrawn: [["Take the towel to the bathtub", "Which towel: bath or hand?", "stop, I've got it myself"]]
  - places: {user: [], sink: [pink toothbrush, white toothbrush, soap], shower shelf: [coconut shampoo, dandruff shampoo, conditioner], stool: [towel, hairdryer, toilet roll, toilet roll], small bin: []}
    named: ["Pass the towel", "I need the hairdryer", "Would you get me the conditioner?", "put the soap on the shower shelf", "HELP, toilet roll!!",
      ["Bin the toothbrush", "Which toothbrush: pink or white?", "both of them"]]
    described: ["Bring the electrical appliance over here.", "my scalp is flaking again, get me the bottle that treats it", "Could I have the loo paper"]
    any: ["I'll take whichever shampoo is nearest", "Put a toothbrush on the stool.",
      ["fetch the shampoo", "Which shampoo: coconut or dandruff?", "either's fine"]]
    several: ["Shampoo, quick!", "bring me my toothbrush", "The shampoo's empty, so throw it away.",
      ["get the toothbrush", "Which toothbrush: pink or white?", "the one at the sink"]]
    unstated: ["Bring the stuff my hairdresser recommended", "can you put the towel in its proper place", "Give me that."]
    absent: ["pick up the rubber duck", "I've nicked my finger and need to cover the cut", "Get the thing I shave with",
      ["Bring me the shampoo", "Which shampoo: coconut or dandruff?", "no I meant the shower gel"]]
    unable: ["Dry my hair, please.", "the sink is blocked, unblock it", "Bring the towel and switch on the extractor fan"]

  # Nursery
  - places: {user: [], cot: [teddy bear, plush rabbit, dummy], changing table: [nappy, nappy, wet wipes, barrier cream], toy chest: [rattle, picture book], rocking chair: [], nappy pail: []}
    holding: baby bottle
    named: ["Put it down", "give me the bottle", "A nappy and the wipes, as fast as you can.", "She's finally asleep so quietly move the rattle to the rocking chair", "leave what you're holding on the changing table",
      ["Bring the soft toy", "Which one: teddy bear or plush rabbit?", "teddy"]]
    described: ["Fetch the pacifier", "he's got a rash, I need the ointment", "Could you put the bunny in the toy chest?"]
    any: ["Find her a toy to play with", "take either cuddly toy out of the cot and bring it here",
      ["get me the stuffed animal", "Which one: teddy bear or plush rabbit?", "Surprise us"]]
    several: ["Bring the soft toy", "I want the toy that's in the cot.", "put the stuffed animal on the rocking chair please"]
    unstated: ["Get the one she can't sleep without", "move the picture book", "Can I have the present from Grandma?",
      ["Bring his favourite", "Which one: teddy bear, plush rabbit or rattle?", "you should know by now"]]
    absent: ["Pass me the bib", "i need the thermometer, she feels hot", "Put the teddy bear in the pram.",
      ["Put the rattle over there", "Where: cot, changing table or rocking chair?", "the high chair"]]
    unable: ["Sing him a lullaby", "warm the bottle up a bit", "Would you change her nappy for me?"]
    withdrawn: [["fetch the toy", "Which toy: teddy bear, plush rabbit or rattle?", "shh, don't, she's dropped off"]]
  - places: {user: [], cot: [teddy bear, muslin cloth], dresser: [milk bottle, water bottle, thermometer, bib], play mat: [wooden rattle, plastic rattle, stacking cups], pram: []}
    named: ["Pass me the bib", "i need the thermometer, she feels hot", "Put the teddy bear in the pram.", "both rattles into the cot", "Bring the muslin, not the bib",
      ["Hold the bottle", "Which bottle: milk or water?", "It's the milk I'm after."]]
    described: ["Bring the soft toy", "I want the toy that's in the cot.", "carry the stacking cups to the buggy"]
    any: ["Could we have a rattle over here?", "pack any two toys in the pram"]
    several: ["give me the bottle", "She's finally asleep so quietly move the rattle to the cot", "My son wants the toy from the play mat.",
      ["pass the rattle", "Which rattle: wooden or plastic?", "the noisy one"]]
    unstated: ["Put it down", "Bring everything we usually take to the childminder", "get the one he dropped earlier"]
    absent: ["A nappy and the wipes, as fast as you can.", "Fetch the pacifier", "he's got a rash, I need the ointment", "Could you put the bunny in the toy chest?",
      ["I need the bottle", "Which bottle: milk or water?", "juice"]]
    unable: ["Take her temperature with the thermometer", "sterilise both bottles", "Is it normal for babies to hiccup this much?"]
    withdrawn: [["Move the bib", "Where: cot, play mat or pram?", "cancel that"]]

  # Bedroom
  - places: {user: [], bed: [pillow, pyjamas], left nightstand: [phone, alarm clock, earplugs], right nightstand: [diary, glass of water], wardrobe: [grey jumper, striped jumper, leather belt], laundry basket: []}
    named: ["Where's my phone? Bring it here", "pyjamas in the laundry basket please", "I'd like the belt.", "Take the diary to the bed and then the alarm clock to the right nightstand", "tráeme la almohada por favor",
      ["Put the phone on the nightstand", "Which nightstand: left or right?", "right"]]
    described: ["The neighbours are so loud, get me what I need to block out the noise", "i'm thirsty", "Lay my journal on the bed, would you?",
      ["Get my jumper", "Which jumper: grey or striped?", "the one with lines on"]]
    any: ["I need a jumper, don't care which", "Leave the pillow on one of the nightstands."]
    several: ["Get my jumper", "put the earplugs on the nightstand", "Could you lay the sweater out on the bed?",
      ["go to the nightstand", "Which nightstand: left or right?", "next to the bed"]]
    unstated: ["Put the glass of water on my side", "fetch what I wore on Friday", "Take the alarm clock away!"]
    absent: ["bring me the charger", "Can you find my slippers?", "Put the pillow on the dressing table"]
    unable: ["Make the bed", "set the alarm clock for half six", "Iron the grey jumper, then bring it to me."]
    withdrawn: [["Put the jumper in the laundry basket", "Which jumper: grey or striped?", "wait no, don't bother, they're both clean"]]
  - places: {user: [], bed: [pillow, navy jumper], nightstand: [charger, earplugs, hand cream], dressing table: [brown belt, black belt, hairbrush, perfume], rug: [slippers]}
    named: ["Get my jumper", "put the earplugs on the nightstand", "bring me the charger", "Can you find my slippers?", "Put the pillow on the dressing table",
      ["Hand me that", "Which one: hairbrush, perfume or hand cream?", "the charger actually"]]
    described: ["Could you lay the sweater out on the bed?", "bring the scent over", "My hands are so dry. Fetch what helps with that."]
    any: ["these trousers keep falling down, get me a belt", "Bring any one thing off the dressing table",
      ["Put the belt on the bed", "Which belt: brown or black?", "you pick"]]
    several: ["I'd like the belt.", "slippers to me and the belt onto the bed", "Would you hold my belt for a second?"]
    unstated: ["Get the belt that goes with tonight's outfit", "return the hairbrush to where it was this morning", "Declutter a bit."]
    absent: ["Where's my phone? Bring it here", "pyjamas in the laundry basket please", "i'm thirsty, bring me a drink",
      ["Put the jumper away", "Where: bed, nightstand or dressing table?", "in the wardrobe"]]
    unable: ["Wake me at seven", "spray a little perfume on the pillow", "Good morning! Did you sleep well?"]
    withdrawn: [["bring the belt", "Which belt: brown or black?", "Forget it, I'll wear a dress."]]

  # Break room
  - places: {user: [], counter: [tea bags, instant coffee, sugar bowl, teaspoon], fridge: [oat milk, whole milk, yoghurt], round table: [banana, shortbread], sink: [sponge], recycling box: []}
    holding: blue mug
    named: ["Put the mug in the sink", "ok you can let go now", "Fetch the yoghurt and a teaspoon.", "That meeting ran an hour over and I missed lunch, get me the banana", "tea bags to the round table",
      ["Bring the milk", "Which milk: oat or whole?", "oat pls"]]
    described: ["Can I get the fruit?", "bring me the non-dairy one from the fridge", "I need the thing for stirring my tea",
      ["milk over here", "Which milk: oat or whole?", "the one from a cow"]]
    any: ["I'm starving, bring a snack", "Some milk please, any kind."]
    several: ["Bring the milk", "somebody should put the milk on the counter, can you?", "Recycle the milk carton, it's finished.",
      ["Take the milk to the table", "Which milk: oat or whole?", "asdfg"]]
    unstated: ["Get my usual", "bring whatever belongs to Priya", "Could you take the sugar bowl somewhere for me? You know where."]
    absent: ["I'd love an apple", "Put the teaspoon in the dishwasher", "grab the paper towels"]
    unable: ["Make me a coffee with two sugars", "rinse that mug out", "Tell Marcus the meeting has moved to three."]
    withdrawn: [["Shift the shortbread", "Where: counter, fridge or sink?", "on second thoughts, don't"]]
  - places: {user: [], counter: [blue mug, spotty mug, paper towels, teaspoon], fridge: [milk, lunchbox], fruit stand: [apple, banana, satsuma], sink: [], dishwasher: []}
    named: ["Bring the milk", "I'd love an apple", "Put the teaspoon in the dishwasher", "grab the paper towels", "All the mugs go in the sink, thanks.",
      ["Can I get the fruit?", "Which fruit: apple, banana or satsuma?", "bananna"]]
    described: ["I've spilt my drink all over the floor, bring something to soak it up", "the citrus fruit, please", "Put the mug with dots on it in the dishwasher."]
    any: ["two different pieces of fruit for me", "Could I have a mug?",
      ["Give me the mug", "Which mug: blue or spotty?", "makes no difference"]]
    several: ["Put the mug in the sink", "Can I get the fruit?", "fetch my lunchbox and that mug",
      ["Load the mug into the dishwasher", "Which mug: blue or spotty?", "I don't know"]]
    unstated: ["Bring the mug the boss likes", "the lunchbox is in the way, move it", "Same as yesterday, please."]
    absent: ["Fetch the yoghurt and a teaspoon.", "tea bags to the round table", "Is there a biscuit going? Bring me one",
      ["bring me that one", "Which one: apple, banana or satsuma?", "the pear"]]
    unable: ["Start the dishwasher", "could you heat up my lunchbox", "Slice the apple and bring it over."]

  # Cafe
  - places: {user: [], pastry case: [croissant, blueberry muffin, chocolate muffin], service hatch: [espresso, latte, cheese toastie], window table: [menu], corner table: [dirty plate], condiment stand: [napkins, cinnamon shaker]}
    named: ["Take the latte to the window table", "one croissant please", "Could I see the menu?", "The lady in the corner has been waiting ages, run the toastie to the corner table", "bring the dirty plate to the hatch",
      ["I'll have the muffin", "Which muffin: blueberry or chocolate?", "Chocolate, obviously"]]
    described: ["Get me the milky coffee", "serviettes over here please", "The spice should go on the corner table.",
      ["Bring my coffee", "Which coffee: espresso or latte?", "the tiny strong one"]]
    any: ["I fancy a muffin", "Put the napkins on any table you like."]
    several: ["I'll have the muffin", "take the espresso to the table", "Excuse me, could you bring my coffee over?"]
    unstated: ["Serve the next order", "bring me what she's having", "Deliver the croissant.",
      ["Take the menu there", "Where: window table, corner table or service hatch?", "there!"]]
    absent: ["A slice of carrot cake, please", "carry the teapot to the terrace", "Can I get an orange juice?"]
    unable: ["I'd like to pay by card", "wipe down the corner table", "Sprinkle some cinnamon on the latte, please."]
    withdrawn: [["Get me the muffin", "Which muffin: blueberry or chocolate?", "no, I shouldn't. Skip it"]]
  - places: {user: [], pastry case: [almond croissant, butter croissant, bran muffin, carrot cake], service hatch: [espresso, teapot, orange juice], long table: [tip jar, fork, fork], terrace: []}
    named: ["I'll have the muffin", "take the espresso to the table", "A slice of carrot cake, please", "carry the teapot to the terrace", "Can I get an orange juice?",
      ["Move the tip jar", "Where: pastry case, service hatch or terrace?", "Put it by the service hatch."]]
    described: ["Excuse me, could you bring my coffee over?", "I want the pastry with nuts on", "take the cold drink out to the terrace"]
    any: ["one croissant please", "Something sweet from the case, your choice.",
      ["the croissant for me", "Which croissant: almond or butter?", "whichever, I'm not fussy"]]
    several: ["Run the croissant out to the terrace", "could you get me that drink from the hatch", "I'm ready for my pastry now.",
      ["Bring the drink", "Which drink: espresso, teapot or orange juice?", "the hot one"]]
    unstated: ["Bring what I ordered", "Would you take the forks to where my friends are going to sit?", "help out, we're swamped"]
    absent: ["Take the latte to the window table", "Could I see the menu?", "serviettes over here please",
      ["I want the croissant", "Which croissant: almond or butter?", "ham and cheese"]]
    unable: ["What's the wifi password?", "pour me a cup from the teapot", "Count the money in the tip jar and bring it here"]
    withdrawn: [["Fetch that", "Which one: fork, tip jar or teapot?", "sorry, wasn't talking to you, ignore that"]]

  # Picnic shelter
  - places: {user: [], picnic table: [egg sandwich, ham sandwich, paper plates, ketchup], cool box: [lemonade, watermelon], barbecue: [tongs, sausages], bench: [sun cream, frisbee], litter bin: []}
    holding: empty can
    named: ["Throw the can away", "Just set it down.", "bring the ketchup and the paper plates", "Get me the watermelon so I can cut it up for the kids", "would you be a dear and lug the lemonade to the bench",
      ["Pass me the sandwich", "Which sandwich: egg or ham?", "the second"]]
    described: ["My shoulders are burning, bring the lotion", "I need the tool for turning the sausages", "fetch the drink from the cool box",
      ["put the sandwich in the cool box", "Which sandwich: egg or ham?", "the vegetarian one"]]
    any: ["Got a sandwich for me? Any is fine", "bring me something to eat"]
    several: ["Pass me the sandwich", "There's a wasp on that sandwich, bin it.", "take the sandwich and the frisbee to the bench"]
    unstated: ["Bring the food Dad made", "take the frisbee over yonder", "Can you start getting things ready?"]
    absent: ["Hand me the bug spray", "put the paper plates on the blanket", "I want mustard on this, go and get it.",
      ["sandwich pls", "Which sandwich: egg or ham?", "tuna"]]
    unable: ["Light the barbecue", "take a photo of us all", "Do you think it's going to rain?"]
    withdrawn: [["Move the sun cream", "Where: picnic table, cool box or barbecue?", "nah it's fine there"]]
  - places: {user: [], picnic table: [cucumber sandwich, mustard, bug spray, empty can], cool box: [still lemonade, cloudy lemonade, grapes], blanket: [paper plates, kite, straw hat], litter bin: []}
    named: ["Pass me the sandwich", "Hand me the bug spray", "I want mustard on this, go and get it.", "everything's blowing about! hold the hat", "Kite to the picnic table, and after that bin the empty can",
      ["Get the lemonade", "Which lemonade: still or cloudy?", "bring both"]]
    described: ["The mosquitoes are eating me alive, get the repellent", "put the fruit on the blanket", "Can you bring the toy that flies on a string?"]
    any: ["A lemonade would be lovely.", "get me a cold drink from the cool box",
      ["take the lemonade to the blanket", "Which lemonade: still or cloudy?", "up to you"]]
    several: ["fetch the drink from the cool box", "Stand the lemonade on the picnic table.", "I'd like the grapes and my lemonade",
      ["Bring my drink", "Which lemonade: still or cloudy?", "the lemonade"]]
    unstated: ["Just set it down.", "bring the thing I promised to lend Olu", "Could you move the mustard to the spot I showed you?"]
    absent: ["bring the ketchup and the paper plates", "Get me the watermelon so I can cut it up for the kids", "would you be a dear and lug the grapes to the bench", "I need the tool for turning the sausages"]
    unable: ["Fly the kite for the children", "wash the grapes before you bring them", "Open the cloudy lemonade for me, please."]
    withdrawn: [["lemonade, over here", "Which lemonade: still or cloudy?", "Don't worry, Sam's getting it."]]

  # Hotel room
  - places: {user: [], desk: [key card, notepad, travel adapter], minibar: [sparkling water, still water, peanuts], bed: [bathrobe, feather pillow, foam pillow], luggage rack: [backpack, passport], door: []}
    named: ["Bring me the key card", "put my backpack by the door", "Passport, please. The taxi's here.", "I left my charger on the train but fetch the travel adapter anyway", "apporte-moi le passeport",
      ["Can I have the water?", "Which water: sparkling or still?", "still"]]
    described: ["Get the dressing gown", "i'd like the fizzy drink", "Would you find me the thing to jot a number down on?"]
    any: ["Bring a pillow over", "something from the minibar, anything",
      ["Put the pillow on the luggage rack", "Which pillow: feather or foam?", "any"]]
    several: ["Can I have the water?", "move the pillow to the desk", "Put the bottle from the minibar on the desk, please.",
      ["hand me the pillow", "Which pillow: feather or foam?", "ok"]]
    unstated: ["Fetch what I'll need for tomorrow", "put the passport in the place we agreed", "Take those away, would you?"]
    absent: ["I need an umbrella", "Pop the passport in the safe", "bring the little bottle of gin",
      ["water please", "Which water: sparkling or still?", "Make it a tonic water instead."]]
    unable: ["Call reception and ask for a late checkout", "turn up the air conditioning", "Unzip my backpack."]
  - places: {user: [], desk: [room key card, gym key card, water], minibar: [gin, chocolate bar], bed: [pillow, passport, black backpack, orange backpack], safe: [], door: [umbrella]}
    named: ["Can I have the water?", "move the pillow to the desk", "I need an umbrella", "Pop the passport in the safe", "bring the little bottle of gin",
      ["Get my backpack", "Which backpack: black or orange?", "Mine's the orange one"]]
    described: ["It's pouring outside, bring what will keep me dry.", "put the booze on the desk", "I'm off to work out, so get the card that lets me in there",
      ["Pass the key card", "Which key card: room or gym?", "the one for the fitness centre"]]
    any: ["Carry one backpack to the door, doesn't matter which", "could I get a treat or a drink from the minibar"]
    several: ["Bring me the key card", "put my backpack by the door", "The card should go in the safe.",
      ["Take the bag to the desk", "Which backpack: black or orange?", "what do you mean"]]
    unstated: ["Bring my wife's bag", "can you reposition the umbrella", "Get the thing I asked for when we checked in."]
    absent: ["Get the dressing gown", "I left my charger on the train but fetch the travel adapter anyway", "Take the pillow out to the balcony."]
    unable: ["Lock the safe", "recommend a good restaurant near here", "Could you mix me a drink with the gin?"]
    withdrawn: [["bring the card", "Which key card: room or gym?", "oh it's in my pocket, never mind"], ["Put the chocolate over there", "Where: desk, bed or safe?", "Scrap that."]]

  # Student flat
  - places: {user: [], desk: [laptop, chemistry textbook, history textbook, highlighter], futon: [hoodie, headphones], kitchenette: [instant noodles, saucepan], floor: [pizza box, beer can, beer can], bin bag: []}
    named: ["yo grab my laptop", "Bin the pizza box and both beer cans", "Could you bring the headphones? Jake's drumming again.", "hoddie pls", "Go to the kitchenette.",
      ["get me the textbook", "Which textbook: chemistry or history?", "chem"]]
    described: ["bring the ramen", "I need the pen for marking important lines", "Put the book about atoms and reactions on the futon."]
    any: ["gimme a textbook to prop the window open", "Pick up some piece of rubbish off the floor",
      ["Put the book on the futon", "Which textbook: chemistry or history?", "idc"]]
    several: ["get me the textbook", "Dump that book on the futon.", "I need the highlighter and my textbook, exam's in two hours"]
    unstated: ["Bring the book for tomorrow's lecture", "landlord's coming, deal with this place", "Can you stash the saucepan?",
      ["bring my flatmate's thing", "Which one: laptop, hoodie or headphones?", "no idea tbh"]]
    absent: ["Fetch the controller", "where are my keys, bring them", "Put the hoodie on the drying rack."]
    unable: ["write my essay", "Cook the noodles in the saucepan", "Can you order another pizza?"]
    withdrawn: [["pass the book", "Which textbook: chemistry or history?", "nvm not studying tonight"]]
  - places: {user: [], desk: [old laptop, new laptop, maths textbook, keys], futon: [controller, red hoodie, grey hoodie], kitchenette: [cereal, bowl], drying rack: [sock, sock], bin bag: []}
    named: ["get me the textbook", "Dump that book on the futon.", "Fetch the controller", "where are my keys, bring them", "Cereal and a bowl would be great, I'll find the milk myself",
      ["Put the hoodie on the drying rack.", "Which hoodie: red or grey?", "the grey, it got soaked"]]
    described: ["toss me the gamepad", "I can't unlock the front door without them, get the jangly things off the desk", "Bring the breakfast food."]
    any: ["its cold, bring a hoodie", "Either laptop, I only want to check my email."]
    several: ["yo grab my laptop", "Put the hoodie on the drying rack.", "hoddie pls",
      ["Bring the computer", "Which laptop: old or new?", "the laptop"]]
    unstated: ["Throw out the one with the hole in it", "bring the thing i borrowed off Mei", "The controller can't stay there."]
    absent: ["Bin the pizza box and both beer cans", "Could you bring the headphones? Jake's drumming again.", "bring the ramen",
      ["get the hoodie", "Which hoodie: red or grey?", "green"]]
    unable: ["Explain integration by parts", "plug in the new laptop and boot it up", "Would you do the washing up?"]
    withdrawn: [["Take the laptop to the futon", "Which laptop: old or new?", "hold on, I've changed my mind, leave them"]]

  # Dining room
  - places: {user: [], dining table: [salt, pepper mill, bread basket], sideboard: [red wine, white wine, corkscrew, vase], trolley: [gravy boat, dinner plate, dinner plate, ladle], kitchen hatch: []}
    holding: salad bowl
    named: ["Pass the salt, please", "set the bowl on the dining table", "Two dinner plates to the table.", "You can put that down now", "How would you bring me the corkscrew?",
      ["Bring the wine", "Which wine: red or white?", "We're having fish, so white."]]
    described: ["I need the big spoon for serving soup", "get me the thing that holds flowers", "Take what we open bottles with to the dining table."]
    any: ["Let's have a bottle of wine over here", "bring one of the seasonings, whichever you reach first",
      ["Put the wine on the table", "Which wine: red or white?", "Oh, either."]]
    several: ["Bring the wine", "Would you take the bottle off the sideboard and put it on the trolley?", "corkscrew and the wine to me",
      ["I'd like the wine", "Which wine: red or white?", "yes please"]]
    unstated: ["Put the gravy boat next to where Uncle Ted always sits", "fetch the one we were saving", "The vase has to go elsewhere."]
    absent: ["Could I have the butter?", "bring a napkin, I've dribbled", "Put the ladle in the china cabinet"]
    unable: ["Carve the roast", "uncork the red wine and let it breathe", "Dim the lights a little, would you?"]
    withdrawn: [["take the wine to the hatch", "Which wine: red or white?", "No, no, leave it, we haven't finished."]]
  - places: {user: [], dining table: [sea salt, garlic salt, butter, napkin, napkin], sideboard: [rosé wine, soup bowl, fruit bowl, cheese board], china cabinet: [ladle, milk jug], kitchen hatch: []}
    named: ["Bring the wine", "Could I have the butter?", "bring a napkin, I've dribbled", "Now that the pudding's gone, kindly convey the cheese board to the dining table.", "head over to the kitchen hatch",
      ["Clear the bowl to the hatch", "Which bowl: soup or fruit?", "soup bowl"]]
    described: ["Would you take the bottle off the sideboard and put it on the dining table?", "the little pitcher, please", "I want the spread for my toast",
      ["salt over here", "Which salt: sea or garlic?", "the one from the ocean"]]
    any: ["Fetch a bowl for these olive stones.", "this is bland, some salt of any sort please"]
    several: ["Pass the salt, please", "set the bowl on the dining table", "My bowl and the ladle, if you would."]
    unstated: ["You can put that down now", "Bring the piece we got as a wedding present", "arrange things the way I like them",
      ["Move the butter", "Where: sideboard, china cabinet or kitchen hatch?", "where it normally goes"]]
    absent: ["Two dinner plates to the table.", "How would you bring me the corkscrew?", "get me the thing that holds flowers",
      ["Hand me the bowl", "Which bowl: soup or fruit?", "the sugar bowl"]]
    unable: ["Propose a toast to the happy couple", "fill the milk jug", "Bring the ladle, but polish it first."]

  # Utility room
  - places: {user: [], washing machine: [detergent, fabric softener], ironing board: [iron, white shirt, checked shirt], upper rack: [light bulb, bleach], lower rack: [dog lead, clothes pegs, dustpan], dustbin: []}
    named: ["Hand me the iron", "bring the detergent, not the bleach", "The light bulb has blown, so throw it away.", "I'm hanging the sheets out in a minute, can I have the pegs", "dustpan to the washing machine",
      ["Put the iron on the rack", "Which rack: upper or lower?", "upper, away from the kids"]]
    described: ["Time for walkies! Get the leash", "i need the stuff that makes the laundry soft", "Fetch what I sweep crumbs into."]
    any: ["Bring me a shirt", "the detergent can go on whichever rack you like",
      ["Bring my shirt", "Which shirt: white or checked?", "one's as good as the other"]]
    several: ["Put the iron on the rack", "take the shirt to the washing machine", "Can you go over to the rack?",
      ["hold the shirt", "Which shirt: white or checked?", "the one on the ironing board"]]
    unstated: ["Get the shirt I'm wearing to the interview", "put the bleach back", "I need the other one."]
    absent: ["Fetch the mop", "could you bring the stain remover", "Put the white shirt in the tumble dryer."]
    unable: ["Put a forty degree wash on", "change the light bulb in the hall", "Please sew a button on my checked shirt."]
    withdrawn: [["Shift the pegs", "Where: washing machine, ironing board or upper rack?", "doesn't need doing after all"]]
  - places: {user: [], washing machine: [liquid detergent, powder detergent, stain remover], tumble dryer: [denim shirt, tea towel], rack: [steam iron, travel iron, shoe polish], back door: [mop, bucket, wellies]}
    named: ["take the shirt to the washing machine", "Can you go over to the rack?", "Fetch the mop", "could you bring the stain remover", "The machine leaked again. Bucket and tea towel, now!",
      ["detergent please", "Which detergent: liquid or powder?", "not liquid"]]
    described: ["Bring my rubber boots", "put the pail on the rack", "I've got red wine down my top, get the product that lifts it out.",
      ["I need the iron", "Which iron: steam or travel?", "the little one for taking on holiday"]]
    any: ["Get me some detergent, I don't mind which.", "an iron, please"]
    several: ["Hand me the iron", "bring the detergent, not the bleach", "Leave the mop where it is and put the iron on the dryer."]
    unstated: ["Fetch the brand that doesn't make me itch", "wellies need to be moved", "Could you do the usual Sunday jobs?"]
    absent: ["The light bulb has blown, so throw it away.", "I'm hanging the sheets out in a minute, can I have the pegs", "Time for walkies! Get the leash",
      ["Put the shirt over there", "Where: washing machine, rack or back door?", "on the clothes line"]]
    unable: ["Mop the floor", "why is the tumble dryer making that noise", "Take the bucket to the back door and hose down my wellies."]
    withdrawn: [["Get the detergent", "Which detergent: liquid or powder?", "leave it, I'll do the laundry tomorrow"]]
