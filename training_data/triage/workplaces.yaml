# Model-written and model-labelled.
version: 1
rooms:
  # Office
  - places: {user: [], front desk: [stapler, black pen, black pen, black pen, calculator], printer table: [red folder, green folder, envelope], drawer: [scissors, usb stick], windowsill: [cactus, mug], wastebasket: []}
    named: ["Could I have the stapler?", "take the mug to the front desk", "Calculator please, these totals don't look right.", "I need two black pens and an envelope",
      "My phone died halfway through the call, anyway, bring me the green folder",
      ["Pass me the folder", "Which folder: red or green?", "green"]]
    described: ["I need something to cut this string with", "Put the plant on the printer table.", "where's that little thing I save my files on? fetch it here",
      ["Bring me what I need for the meeting", "Which one: calculator, usb stick or red folder?", "the one that does sums"]]
    any: ["get me a folder", "Just grab any bit of stationery for the new intern to have, and bring it here."]
    several: ["Throw the folder away.", "can you leave my folder on the windowsill", "Bring the stapler and that folder, would you?",
      ["the folder, please", "Which folder: red or green?", "yes"]]
    unstated: ["Fetch the thing Priya asked to borrow", "move the cactus", "Would you put the scissors where I like to keep them?"]
    absent: ["Hand me the highlighter", "I'd like the blue folder, please.", "leave the envelope on the side desk",
      ["Get me my usual", "Which one: mug, black pen or calculator?", "my reading glasses"]]
    unable: ["Open the drawer", "open the drawer, get the scissors out and shut it again", "Can you close the drawer for me?", "Print ten copies of the agenda.",
      "The drawer's hanging open, push it shut before someone trips"]
    withdrawn: [["Take that over there", "Which one: stapler, mug or envelope?", "never mind"]]
  - robot: a mobile robot with one arm that fetches and carries things and uses drawers
    skills: [find the object, go to the place, pick up the object, put down the object, open the place, close the place, put the object in the drawer, take the object out of the drawer]
    places: {user: [], front desk: [blue folder, yellow highlighter, pink highlighter], side desk: [mug, envelope, envelope, hole punch], drawer: [scissors, ruler, eraser], wastebasket: []}
    named: ["Open the drawer", "open the drawer, get the scissors out and shut it again", "Can you close the drawer for me?", "Throw the folder away.", "I'd like the blue folder, please.",
      "leave the envelope on the side desk", "The drawer's hanging open, push it shut before someone trips",
      ["Stick the highlighter in the drawer", "Which highlighter: yellow or pink?", "both of them"]]
    described: ["Take the thing for measuring out of the drawer", "my cup, please", "I've made a pencil mistake and need to rub it out."]
    any: ["Put one of the highlighters in the drawer, doesn't matter which", "a highlighter would be handy",
      ["Set the ruler on the desk", "Where: front desk or side desk?", "either is fine"]]
    several: ["Hand me the highlighter", "Take the eraser out of the drawer and leave it on the desk.", "go wait by the desk"]
    unstated: ["put that in the drawer", "Can you get the office looking presentable?", "I want the same thing I had you fetch on Monday."]
    absent: ["Could I have the stapler?", "Put the plant on the printer table.", "open the filing cabinet",
      ["Bring my highlighter over", "Which highlighter: yellow or pink?", "the orange one"]]
    unable: ["Email the minutes to everyone", "would you cut this sheet in half with the scissors", "Get the mug, wash it and bring it back."]
    withdrawn: [["mug to the desk", "Where: front desk or side desk?", "actually leave it, I haven't finished my tea"]]

  # Workshop
  - places: {user: [], workbench: [mallet, wide chisel, narrow chisel, pencil], tool wall: [hand saw, spirit level, clamp, clamp], upper rack: [varnish, sandpaper], lower rack: [dust mask], offcut bin: []}
    named: ["Bring the saw so I can trim this plank", "both clamps, quick, the glue is setting!", "Chuck the sandpaper in the offcut bin.", "can u get my malet", "Would you mind moving the varnish down to the lower rack?",
      ["Put the pencil on the rack", "Where: upper rack or lower rack?", "uper"]]
    described: ["I don't want to breathe all this sawdust in", "Fetch the tool with the bubble in it.", "give me something to mark the wood with"]
    any: ["Pass me a chisel", "whichever tool is nearest on the tool wall, bring it",
      ["I want the chisel", "Which chisel: wide or narrow?", "you pick"]]
    several: ["Pass me the chisel", "stow the mallet on the rack", "Could you hang on to that chisel for a second?"]
    unstated: ["Get the one with the cracked handle.", "the level shouldn't be there, take it elsewhere", "What I was using before lunch, please"]
    absent: ["I need the screwdriver", "Hand over the tape measure, would you?", "Take the pencil to the lathe.",
      ["Hand me the other one", "Which one: mallet, hand saw or clamp?", "no, the jigsaw"]]
    unable: ["Sand this edge smooth", "can you give the stool a coat of varnish", "How long does oak take to dry?"]
    withdrawn: [["bin the chisel", "Which chisel: wide or narrow?", "Neither, stop!"]]
  - holding: chisel
    places: {user: [], workbench: [flat screwdriver, phillips screwdriver, tape measure], lathe: [pencil, goggles], rack: [mallet, hacksaw, coping saw, wax], scrap box: []}
    named: ["Pass me the chisel", "stow the mallet on the rack", "Hand over the tape measure, would you?", "put it down", "Set that on the workbench, then go to the lathe.",
      ["get my saw", "Which saw: hacksaw or coping saw?", "The first one."]]
    described: ["Chips keep flying at my eyes, get me some protection", "bring the screwdriver with the cross-shaped tip", "Drop what you're carrying in the rubbish.",
      ["Fetch that for me", "Which one: wax, pencil or mallet?", "the thing you write with"]]
    any: ["I could use a saw, any saw.", "a screwdriver and the wax please"]
    several: ["Bring the saw so I can trim this plank", "I need the screwdriver", "Leave the chisel on the rack and take the saw to the lathe",
      ["Can you toss the screwdriver?", "Which screwdriver: flat or phillips?", "the one on the workbench"]]
    unstated: ["put it over there", "Bring me whatever Dad lent us.", "Can you take the chisel back to where you found it last week?"]
    absent: ["both clamps, quick, the glue is setting!", "Fetch the tool with the bubble in it.", "Would you mind moving the varnish down to the lower rack?", "narrow gouge please"]
    unable: ["Sharpen the chisel while you've got it", "start up the lathe", "I'd like these four screws driven in flush."]
    withdrawn: [["Shift the goggles", "Where: workbench, rack or scrap box?", "forget it, I'll do it"]]

  # Laboratory
  - places: {user: [], wet bench: [small beaker, large beaker, pipette, funnel], dry bench: [thermometer, lab notebook, stopwatch], fume hood: [ethanol bottle, acetone bottle], sink: [test tube, test tube, test tube], waste bucket: []}
    named: ["Bring me the thermometer.", "take all the test tubes to the dry bench", "The centrifuge is broken again so I'll filter it, get the funnel", "Ethanol, not acetone, over here please", "Bring mir bitte die Pipette",
      ["Carry the bottle to the sink", "Which bottle: ethanol or acetone?", "I meant the acetone"]]
    described: ["I have to time this reaction, what have we got? Bring it.", "fetch the book I write my results in", "Can I get the beaker that holds more?"]
    any: ["Get me a solvent", "put the funnel on either bench",
      ["beaker please", "Which beaker: small or large?", "doesn't matter"]]
    several: ["Put the beaker in the sink", "Could you move the test tubes to the bench?", "dispose of that bottle",
      ["Go to the bench", "Where: wet bench or dry bench?", "huh?"]]
    unstated: ["I need the reagent for step four", "Dispose of the contaminated one.", "could you relocate my lab notebook"]
    absent: ["get the flask", "Fetch me some gloves", "Please put the pipette in the freezer."]
    unable: ["Pour the ethanol into the large beaker.", "rinse out the test tubes", "What's the boiling point of acetone?"]
    withdrawn: [["Hold this for me", "Which one: pipette, funnel or stopwatch?", "no need, I've got it"]]
  - places: {user: [], bench: [beaker, conical flask, round flask, pipette], supply shelf: [nitrile gloves, latex gloves, saline bottle, tweezers], freezer: [ice pack], sink: [test tube, test tube], biohazard bin: []}
    named: ["Put the beaker in the sink", "Could you move the test tubes to the bench?", "dispose of that bottle", "Please put the pipette in the freezer.", "go and stand at the supply shelf",
      ["I need my gloves", "Which gloves: nitrile or latex?", "not the latex"]]
    described: ["Something cold for my burnt thumb, hurry", "the salt water, if you would", "Get me the little pincers for lifting coverslips.",
      ["Bin the flask", "Which flask: conical or round?", "the cone-shaped one"]]
    any: ["Fetch me some gloves", "I wonder if you could find me any piece of glassware."]
    several: ["get the flask", "Throw the gloves out, they've expired.", "tweezers to me and the flask to the sink"]
    unstated: ["Bring the one Dr Osei labelled this morning", "can you help get the lab in order", "The beaker goes in its usual spot."]
    absent: ["Bring me the thermometer.", "The centrifuge is broken again so I'll filter it, get the funnel", "fetch the book I write my results in", "Ethanol, not acetone, over here please",
      ["Move the saline", "Where: bench, freezer or sink?", "into the incubator"]]
    unable: ["Pipette two millilitres of saline into each tube", "my flask needs heating to sixty degrees", "Would you order more gloves from the supplier?"]

  # Hospital ward
  - places: {user: [], bedside table: [water jug, reading glasses, tissues], nurses station: [clipboard, stethoscope, thermometer], linen trolley: [blanket, pillow, pillow, bath towel, hand towel], drawer: [comb, hearing aid], clinical waste: []}
    named: ["Could you bring my glasses, dear?", "another pillow please", "Take the clipboard to the bedside table and then wait at the nurses station.", "The doctor took my chart away earlier. I only want the tissues.", "get the blanket",
      ["Bring me the thing", "Which one: comb, tissues or water jug?", "stethoscope"]]
    described: ["I need something to listen to his chest with", "my hair's a mess, fetch me something for it", "Bring what I use to check for a fever."]
    any: ["Can I have a towel?", "bring over some linen, anything off the trolley will do"]
    several: ["Pass the towel", "Put my towel on the bedside table, please.", "that towel's for the clinical waste",
      ["Nurse wants the towel at the nurses station", "Which towel: bath or hand?", "I don't know"]]
    unstated: ["Fetch what my daughter dropped off", "the water jug is in the way, move it", "Would you bring the things I always have at bedtime?"]
    absent: ["I'd love some juice", "Bring the bandage here.", "take the pillow to bed two",
      ["I want my towel", "Which towel: bath or hand?", "sorry, I meant my dressing gown"]]
    unable: ["Pull the drawer open, please", "shut the drawer", "Put the thermometer in the drawer and close it afterwards.", "Help me sit up", "Could you open the drawer and bring me my comb?"]
    withdrawn: [["Take that away", "Which one: water jug, tissues or blanket?", "oh don't bother, the nurse is here now"]]
  - robot: a mobile robot with one arm that fetches and carries things and uses drawers
    skills: [find the object, go to the place, pick up the object, put down the object, open the place, close the place, put the object in the drawer, take the object out of the drawer]
    places: {user: [], bed one: [wool blanket, cotton blanket, pillow], bed two: [towel, slippers], meal cart: [apple juice, orange juice, thermometer], drawer: [comb, bandage, bandage], waste bin: []}
    named: ["Pull the drawer open, please", "shut the drawer", "Put the thermometer in the drawer and close it afterwards.", "Could you open the drawer and bring me my comb?", "Pass the towel", "take the pillow to bed two", "Bring the bandage here.",
      ["Juice, the one for me", "Which juice: apple or orange?", "aple"]]
    described: ["The floor's freezing, I need something on my feet.", "get the blanket made from sheep's fleece", "Take the thing for wrapping a sprain out of the drawer",
      ["Bin the drink", "Which juice: apple or orange?", "the citrus one"]]
    any: ["I'd love some juice", "Lay a blanket on bed two, either will do.",
      ["Take the comb to the bed", "Where: bed one or bed two?", "whichever is closer"]]
    several: ["get the blanket", "Would you put the towel on the bed?", "Pop my juice in the drawer for later"]
    unstated: ["give me the juice I'm allowed on my diet", "Take it out and put it there.", "Can you carry the slippers to Mrs Doyle's bed?"]
    absent: ["Could you bring my glasses, dear?", "I need something to listen to his chest with", "get the syringe out of the drawer"]
    unable: ["Take my temperature", "please ring my son and tell him I'm awake", "Get a bandage from the drawer and dress this wound."]
    withdrawn: [["Put it in the drawer", "Which one: towel, slippers or thermometer?", "cancel that"]]

  # Warehouse
  - holding: parcel
    places: {user: [], packing table: [tape gun, box cutter, bubble wrap], north bay: [small carton, large carton], south bay: [barcode scanner, hard hat, ratchet strap, ratchet strap], skip: []}
    named: ["Drop the parcel at the packing table", "ok let go", "Bring it here.", "Forklift's out of action today so just get me both straps", "I need the scanner",
      ["Take this to the bay", "Where: north bay or south bay?", "south"]]
    described: ["These vases need padding, bring me something for that", "fetch my helmet", "Could I get the blade we use for opening deliveries?"]
    any: ["Find me a carton, any size.", "leave the parcel in one of the bays",
      ["The carton can go in the skip", "Which carton: small or large?", "just one of them, I don't care"]]
    several: ["bring the carton over", "Head to the bay and wait.", "Can you run the tape gun out to the bay?"]
    unstated: ["Deliver that to the right place", "get the stuff for order 4471", "It's chaos in here, do something about it."]
    absent: ["Grab my vest", "put the bubble wrap on the pallet", "I need something to write the address with.",
      ["Put it where it goes", "Where: packing table, north bay or south bay?", "in the van"]]
    unable: ["Weigh the parcel and tell me the postage", "tape up the large carton", "Would you raise the roller door?"]
    withdrawn: [["I'll have the carton", "Which carton: small or large?", "scrap that, the order's been cancelled"]]
  - places: {user: [], packing table: [marker, bubble wrap, tape gun], loading bay: [carton, hi-vis vest], pallet: [wired scanner, cordless scanner, shipping label, shipping label, torch], recycling cage: []}
    named: ["bring the carton over", "Head to the bay and wait.", "Can you run the tape gun out to the bay?", "Grab my vest", "put the bubble wrap on the pallet",
      ["Get rid of that", "Which one: carton, bubble wrap or shipping label?", "The carton, it's soaked through."]]
    described: ["I need something to write the address with.", "can't see a thing at the back of this trailer, get me a light", "Recycle the cardboard box",
      ["scanner to the loading bay", "Which scanner: wired or cordless?", "the one that runs on a battery"]]
    any: ["Any scanner, please, and a shipping label", "Clear one thing off the pallet onto the packing table, your choice."]
    several: ["I need the scanner", "My scanner should be on the packing table, take it there.", "pick up that barcode reader",
      ["Fetch the scanner and the torch", "Which scanner: wired or cordless?", "jkjk ff"]]
    unstated: ["Which one did Marek say was faulty? Bring me that.", "carry the torch across", "Same run as this morning, please"]
    absent: ["Drop the parcel at the packing table", "Forklift's out of action today so just get me both straps", "fetch my helmet", "Could I get the blade we use for opening deliveries?"]
    unable: ["Flatten the carton and then recycle it", "how many units do we have left in stock", "Sign for this delivery, will you?"]
    withdrawn: [["Move the marker", "Where: loading bay, pallet or recycling cage?", "nah leave it"]]

  # Shop
  - places: {user: [], till: [receipt roll, paper bag, paper bag, price gun], window display: [straw hat, silk scarf, wool scarf], stockroom: [umbrella, leather belt, sunglasses, coat hanger], returns rail: [denim jacket], bin: []}
    named: ["Put the hat in the stockroom", "A customer rang about the boots, but for now just fetch the leather belt.", "price gun pls", "How would you take the jacket to the window display?", "Trae el paraguas, por favor",
      ["Bring the scarf to the till", "Which scarf: silk or wool?", "silk, and the wool too"]]
    described: ["This lady wants something to keep the rain off, bring it here", "get the shades", "Move whatever is hanging on the returns rail to the stockroom."]
    any: ["Show me a scarf, bring one over", "I need two different accessories at the till, you choose."]
    several: ["I'll take the scarf", "could you put that scarf on the returns rail", "The scarf and the sunglasses go to the till.",
      ["Hold the scarf", "Which scarf: silk or wool?", "the nice one"]]
    unstated: ["Fetch the item that gentleman reserved", "put the belt back where it was", "Can I have our best seller?"]
    absent: ["Bring me the gloves, please.", "take the coat hanger to the fitting room", "Have we got a wallet? Get me one.",
      ["Get the one she liked", "Which one: straw hat, denim jacket or leather belt?", "the red dress"]]
    unable: ["Ring this up and take her payment", "iron the silk scarf", "Lock the front door, we're closing."]
    withdrawn: [["This needs to go in the window display", "Which one: umbrella, sunglasses or leather belt?", "On second thoughts, don't."]]
  - places: {user: [], counter: [gift box, ribbon, brown wallet, black wallet], fitting room: [coat hanger, coat hanger, scarf], stockroom: [bowler hat, sun hat, gloves], front table: [wristwatch], back table: []}
    named: ["I'll take the scarf", "Bring me the gloves, please.", "take the coat hanger to the fitting room", "She's going to wrap it herself, so the gift box and ribbon to the counter", "pick up the watch",
      ["Put the gloves on the table", "Where: front table or back table?", "the second"]]
    described: ["He'd like to see the timepiece.", "bring something to tie round this present", "Can you get me the thing that keeps a neck warm?"]
    any: ["Have we got a wallet? Get me one.", "some kind of hat for the front table",
      ["Bring the wallet", "Which wallet: brown or black?", "surprise me"]]
    several: ["Put the hat in the stockroom", "lay the scarf on the table", "Would you be so kind as to fetch that wallet?"]
    unstated: ["Get the hat I tried on last time", "Those need moving.", "make the shop ready for tomorrow"]
    absent: ["price gun pls", "This lady wants something to keep the rain off, bring it here", "Show me a necklace, bring one over", "get the shades", "How would you take the jacket to the window display?",
      ["My hat, please", "Which hat: bowler or sun?", "the baseball cap"]]
    unable: ["Gift wrap the black wallet for me", "Do you think this colour suits me?", "the wristwatch needs a new battery fitted"]
    withdrawn: [["wallet to the stockroom", "Which wallet: brown or black?", "hang on, it just sold, forget it"]]

  # Classroom
  - places: {user: [], teacher desk: [register, red marker, green marker, board eraser], art corner: [glue stick, glue stick, paintbrush, safety scissors], bookcase: [atlas, dictionary], science table: [magnet], paper bin: []}
    named: ["Bring me the atlas", "miss said to get 2 glue sticks", "Would you take the paintbrush, the magnet and the register to the bookcase?", "Leo spilled his milk, never mind that now, I want the board eraser.", "go to the art corner",
      ["The marker's dried up, bin it", "Which marker: red or green?", "red one"]]
    described: ["I need to look up how to spell a word", "Fetch the thing that attracts iron.", "can i have the book of maps",
      ["Hand me the book", "Which one: atlas or dictionary?", "the one with definitions"]]
    any: ["Give me something to write on the whiteboard with", "Choose a book and put it on the teacher desk."]
    several: ["pass the marker", "Put the book on the science table.", "Can you take my marker to the art corner?"]
    unstated: ["Get what we need for the next lesson", "put the magnet with Amira's things", "That one, please."]
    absent: ["Where's the globe? Bring it over.", "I want a crayon", "fetch the ruler for me"]
    unable: ["Wipe the board clean", "read us a story!", "What is seven times eight?",
      ["Deal with the scissors", "Where: teacher desk, bookcase or science table?", "nowhere, I want you to cut out these stars with them"]]
    withdrawn: [["Take the register there", "Where: art corner, bookcase or science table?", "that's the bell, forget about it"]]
  - holding: marker
    places: {user: [], teacher desk: [globe, long ruler, short ruler], art corner: [blue crayon, yellow crayon, purple crayon, apron], science table: [magnifying glass], reading mat: [story book, cushion]}
    named: ["pass the marker", "Put the book on the science table.", "Can you take my marker to the art corner?", "Where's the globe? Bring it over.", "You can set it down now",
      ["crayon for me, the right one", "Which crayon: blue, yellow or purple?", "PURPLE"]]
    described: ["I want to see this ladybird up close, get me something for that", "bring the crayon that's the colour of a banana", "Fetch something to keep paint off my jumper."]
    any: ["I want a crayon", "Two different crayons on the reading mat, please.",
      ["Get my ruler", "Which ruler: long or short?", "any"]]
    several: ["fetch the ruler for me", "The crayon belongs on the teacher desk, take it there", "Put down the marker and bring me that ruler.",
      ["pick up the crayon", "Which crayon: blue, yellow or purple?", "not the blue"]]
    unstated: ["can i have my favourite colour crayon", "Leave it you know where.", "Would you move the cushion?"]
    absent: ["Bring me the atlas", "miss said to get 2 glue sticks", "Fetch the thing that attracts iron.", "Leo spilled his milk, never mind that now, I want the board eraser.",
      ["Put this away", "Where: teacher desk, art corner or science table?", "the cupboard"]]
    unable: ["Write the date on the board with that marker", "can you mark my homework", "Bring the globe and explain why we have seasons."]

  # Garage
  - places: {user: [], tool cart: [10mm socket, 13mm socket, torque wrench, pliers], parts shelf: [engine oil, coolant, spark plug, spark plug, jump leads], car lift: [work light, rag], oil drum: []}
    named: ["Chuck us the wrench", "I'm stuck under this Fiesta, can you bring the rag and the pliers?", "both spark plugs to the car lift", "Get the oil.", "13mm, the socket, cheers",
      ["Put the socket on the parts shelf", "Which socket: 10mm or 13mm?", "10"]]
    described: ["Battery's flat, fetch what I need to start it off another car", "the antifreeze please", "I can't see into this wheel arch, bring me something bright."]
    any: ["Hand me a socket, whatever size", "could you put one of the fluids on the tool cart, I don't mind which"]
    several: ["I need the socket", "Take that socket over to the car lift, would you?", "bring my socket and the torque wrench",
      ["Socket here, please", "Which socket: 10mm or 13mm?", "the metric one"]]
    unstated: ["Get me the size that fits this bolt.", "shift the coolant", "Can you fetch the part the customer brought in?"]
    absent: ["bring me the jack", "Put the pliers on the workbench.", "I need something to check the tyre pressure",
      ["Give me that one", "Which one: pliers, rag or work light?", "the crowbar"]]
    unable: ["Top up the engine oil", "Could you tighten the wheel nuts with the torque wrench?", "reverse the van out onto the forecourt"]
    withdrawn: [["Take the rag somewhere else", "Where: tool cart, parts shelf or oil drum?", "no wait, I'm still using it, leave it"]]
  - places: {user: [], workbench: [socket, pipe wrench, adjustable wrench, pressure gauge], left shelf: [engine oil, gear oil, pliers], right shelf: [sponge, car wax, jack], rubbish drum: []}
    named: ["I need the socket", "bring me the jack", "Put the pliers on the workbench.", "I've finished polishing the bonnet so the wax can go on the left shelf", "Throw out the sponge, then come back to me.",
      ["Can I have my oil?", "Which oil: engine or gear?", "It's the gear oil I'm after"]]
    described: ["I need something to check the tyre pressure", "Get the thing that lifts the car.", "the lubricant for the transmission, please",
      ["wrench, now", "Which wrench: pipe or adjustable?", "the kind plumbers use"]]
    any: ["Would you find me a wrench?", "stick the socket on any shelf",
      ["Pressure gauge goes on the shelf", "Where: left shelf or right shelf?", "up to you"]]
    several: ["Chuck us the wrench", "Get the oil.", "can you drive over to the shelf"]
    unstated: ["Bin the empty one", "I'd like the jack moved, please.", "get my tools together like you normally do"]
    absent: ["both spark plugs to the car lift", "the antifreeze please", "Battery's flat, fetch what I need to start it off another car", "I'm stuck under this Fiesta, can you bring the rag and the pliers?"]
    unable: ["Grab the sponge and wash the windscreen.", "why is my engine knocking", "Pump up the spare, would you?"]
    withdrawn: [["Dump the oil in the rubbish drum", "Which oil: engine or gear?", "whoa no, keep them, my mistake"]]

  # Canteen
  - places: {user: [], serving counter: [ham sandwich, egg sandwich, tomato soup, banana], cutlery stand: [spoon, spoon, fork, napkin, salt], window table: [tray], corner table: [water bottle], food waste: []}
    named: ["Can I get the soup and a spoon?", "salt please", "I left my wallet upstairs, ugh. Bring the banana anyway.", "Take the tray to the serving counter", "apporte-moi la banane",
      ["Leave the fork on the table", "Where: window table or corner table?", "by the window"]]
    described: ["I'm thirsty", "Bring me the sandwich without meat.", "got sauce on my chin, need something to wipe it"]
    any: ["Get me something to eat", "I'll have a sandwich, thanks.",
      ["Compost the sandwich", "Which sandwich: ham or egg?", "one or the other, no preference"]]
    several: ["bring me the sandwich", "Put the napkin on the table.", "Could you carry my sandwich to the corner table?",
      ["Go to the table", "Where: window table or corner table?", "ok"]]
    unstated: ["I'll have what she's having", "take the soup to where I usually sit", "Throw out whatever's past its date."]
    absent: ["The yoghurt, please", "fetch me a coffee", "Would you bring a knife and the fork?"]
    unable: ["Heat my soup up, it's gone cold", "peel the banana for me", "Please wipe down the window table."]
    withdrawn: [["get my lunch", "Which one: ham sandwich, egg sandwich or tomato soup?", "I'm not hungry any more, skip it"]]
  - places: {user: [], hot counter: [lentil soup, chicken soup, coffee], chiller: [cheese sandwich, peach yoghurt, plain yoghurt, apple], table: [knife, fork, spoon, napkin], slop bin: []}
    named: ["bring me the sandwich", "Put the napkin on the table.", "fetch me a coffee", "Would you bring a knife and the fork?", "Someone dropped the apple on the floor earlier, so throw it away.",
      ["Soup for me, the one I ordered", "Which soup: lentil or chicken?", "chiken pls"]]
    described: ["I need caffeine", "the vegetarian soup, if you don't mind", "Get me something to cut my toast with.",
      ["Bin the yoghurt", "Which yoghurt: peach or plain?", "the fruity one"]]
    any: ["Some soup would be lovely", "bring any two things from the chiller"]
    several: ["Can I get the soup and a spoon?", "The yoghurt, please", "move that soup to the table",
      ["I want my yoghurt", "Which yoghurt: peach or plain?", "what do you mean"]]
    unstated: ["Bring my regular order.", "can you take these away", "The fork doesn't go there"]
    absent: ["salt please", "I left my wallet upstairs, ugh. Bring the banana anyway.", "Take the tray to the serving counter", "Could you carry my sandwich to the corner table?",
      ["Give me the one I like", "Which one: apple, coffee or cheese sandwich?", "a slice of pizza"]]
    unable: ["Stir two sugars into the coffee", "Is there gluten in the lentil soup?", "fry me an egg and bring it with the fork"]

  # Gym
  - holding: towel
    places: {user: [], weight rack: [light dumbbell, heavy dumbbell, kettlebell], stretch area: [yoga mat, foam roller, skipping rope], bench: [water bottle, chalk], reception: [locker key, protein bar], laundry basket: []}
    named: ["Towel in the laundry basket", "give it to me", "My trainer cancelled so I'll just stretch, bring the mat", "Can you fetch the kettlebell and the chalk?", "leave that on the bench",
      ["Dumbbell, please", "Which dumbbell: light or heavy?", "heavy!"]]
    described: ["I'm starving, get me the snack", "Bring the white powder for my grip.", "need the thing that opens my locker"]
    any: ["Bring me a weight, any of them", "could I get a dumbbell",
      ["Carry the weight to the bench", "Which one: light dumbbell, heavy dumbbell or kettlebell?", "makes no difference"]]
    several: ["Hand me the dumbbell.", "take that weight to the stretch area", "Drop the towel at reception and then get my dumbbell"]
    unstated: ["I want the weight I used last session", "Could you put it just there?", "set me up for leg day"]
    absent: ["get the resistance band", "Put the water bottle by the treadmill.", "I need the medicine ball",
      ["Move the foam roller", "Where: bench, reception or weight rack?", "sauna"]]
    unable: ["Count my reps", "refill the water bottle would you", "Turn the music up!"]
    withdrawn: [["bring me the next one", "Which one: kettlebell, skipping rope or foam roller?", "I'm done for today, don't worry about it"]]
  - places: {user: [], weight rack: [dumbbell, dumbbell, medicine ball], treadmill: [headphones, stopwatch], studio: [blue mat, grey mat, red resistance band, black resistance band], bench: [water bottle, boxing gloves]}
    named: ["Hand me the dumbbell.", "could I get a dumbbell", "Put the water bottle by the treadmill.", "I need the medicine ball", "take the grey mat to the bench, not the blue",
      ["Put the band on the bench", "Which band: red or black?", "the last one"]]
    described: ["Get me something to listen to my podcast on", "I'm going to hit the punchbag and my knuckles need protecting.", "bring the timer",
      ["I need that", "Which one: headphones, water bottle or stopwatch?", "the drink"]]
    any: ["One of the mats, please.", "grab a band for me, colour's not important"]
    several: ["My trainer cancelled so I'll just stretch, bring the mat", "get the resistance band", "Would you lay the mat next to the treadmill?",
      ["my band please", "Which band: red or black?", "the stretchy one"]]
    unstated: ["Bring the mat that belongs to Jo.", "take the headphones back", "Can you straighten the place up a bit?"]
    absent: ["Towel in the laundry basket", "Can you fetch the kettlebell and the chalk?", "I'm starving, get me the snack", "need the thing that opens my locker"]
    unable: ["Set the treadmill to twelve kilometres an hour", "massage my shoulders", "Could you show me how to do a proper squat?"]
    withdrawn: [["Fetch the mat", "Which mat: blue or grey?", "got one myself, thanks anyway"]]

  # Library
  - places: {user: [], issue desk: [date stamp, library card, bookmark, bookmark], fiction shelf: [crime novel, romance novel], reference shelf: [thesaurus, cookbook, road atlas], reading table: [newspaper, magnifier], returns trolley: []}
    named: ["May I have the newspaper?", "put the cookbook on the returns trolley", "I'm writing a speech for my sister's wedding and could do with the thesaurus.", "Stamp, card and a bookmark to the reading table", "wait for me at the issue desk",
      ["Put the atlas on the shelf", "Where: fiction shelf or reference shelf?", "reference, obviously"]]
    described: ["This print is tiny, bring me something to enlarge it", "get the whodunnit", "I'm after the book with recipes."]
    any: ["Find me a novel for the weekend", "something to read please",
      ["The book, if you would", "Which one: crime novel, thesaurus or cookbook?", "oh, anything"]]
    several: ["Bring me the novel.", "can you put the newspaper on the shelf", "That book needs to go on the returns trolley"]
    unstated: ["Fetch the title I put on hold", "Would you take the overdue one to the issue desk?", "magnifier back to its home"]
    absent: ["I'd like the magazine", "Get me a poetry book, please.", "carry the thesaurus to the study booth",
      ["Get my novel", "Which novel: crime or romance?", "the science fiction one"]]
    unable: ["Renew my loans for another month", "photocopy page twelve of the cookbook", "Could you tell those students to keep it down?"]
    withdrawn: [["Take this back", "Which one: newspaper, cookbook or crime novel?", "No, I'll keep reading. Ignore me."]]
  - places: {user: [], help desk: [laptop charger, pencil, pencil], shelf: [novel, poetry book, thesaurus, bird guide], periodicals stand: [newspaper, gardening magazine, film magazine], study booth: [desk lamp], paper recycling: []}
    named: ["Bring me the novel.", "can you put the newspaper on the shelf", "Get me a poetry book, please.", "carry the thesaurus to the study booth", "Find me a novel for the weekend",
      ["Recycle the magazine", "Which magazine: gardening or film?", "neither, the newspaper"]]
    described: ["my computer's about to die, help", "I saw a finch outside and want to identify it, bring the right book.", "Could you fetch the magazine about cinema?",
      ["I'd like that book", "Which one: novel, poetry book or bird guide?", "the one in verse"]]
    any: ["a magazine to flick through, please", "Take two books to the study booth, whichever you like."]
    several: ["I'd like the magazine", "Leave my book at the help desk.", "pencil and the magazine over here",
      ["Move the book to the study booth", "Which one: novel, thesaurus or poetry book?", "hmm not sure"]]
    unstated: ["Get the one my tutor recommended", "could you reposition the lamp", "Carry on from where we left off."]
    absent: ["put the cookbook on the returns trolley", "This print is tiny, bring me something to enlarge it", "I'm after the book with recipes.", "Stamp, card and a bookmark to the reading table"]
    unable: ["Switch the desk lamp on", "Summarise the novel for me, I've no time.", "my pencil wants sharpening"]
    withdrawn: [["Put the charger there", "Where: shelf, study booth or periodicals stand?", "nvm"]]

  # Vending corner
  - places: {user: [], vending tray: [still water, sparkling water, chocolate bar], snack basket: [salted peanuts, flapjack, mints], coffee stand: [paper cup, paper cup, sugar sachet, stirrer], high table: [empty can], recycling bin: []}
    named: ["Bring me the chocolate", "recycle the can", "The machine swallowed my coins again! Just get me the flapjack.", "Could you put two cups and the sugar on the high table?", "mints, thanks",
      ["Water for me, the one I paid for", "Which water: still or sparkling?", "still"]]
    described: ["I want the fizzy one", "Something to freshen my breath before the interview, please.", "this tea needs sweetening, fetch me something"]
    any: ["I fancy a snack", "Get me some water, either sort.",
      ["Bring the snack", "Which one: salted peanuts, flapjack or chocolate bar?", "dealer's choice"]]
    several: ["pass me the water", "Can you leave my drink on the high table?", "The water and a paper cup, please"]
    unstated: ["Get me what I always get at three o'clock", "that's rubbish, bin it", "Would you move the stirrer?"]
    absent: ["Fetch the iced tea", "can I have a cookie", "Put the peanuts on the sofa.",
      ["my favourite please", "Which one: flapjack, mints or chocolate bar?", "gummy bears"]]
    unable: ["Make me a cappuccino", "unscrew the cap on the sparkling water", "Have you got change for a tenner?"]
    withdrawn: [["Take the water to the coffee stand", "Which water: still or sparkling?", "break's over, call it off"]]
  - places: {user: [], machine slot: [iced tea, water, dark chocolate, milk chocolate], ledge: [oat cookie, ginger cookie, peanuts, straw], sofa: [serviette, sweet wrapper], litter bin: []}
    named: ["pass me the water", "Fetch the iced tea", "Put the peanuts on the sofa.", "Some slob left that wrapper lying about, throw it away", "I wonder if you'd bring all the cookies here",
      ["chocolate to the sofa", "Which chocolate: dark or milk?", "Milk, I can't stand the dark."]]
    described: ["Get me something to sip this through.", "my fingers are sticky, I need to wipe them on something", "The spiced biscuit, please",
      ["Hand me my drink", "Which one: iced tea or water?", "the one with caffeine"]]
    any: ["can I have a cookie", "Anything cold to drink, and a chocolate of some sort."]
    several: ["Bring me the chocolate", "put the cookie in the litter bin", "Would you set that drink on the ledge?",
      ["I'll have the cookie", "Which cookie: oat or ginger?", "yeah that one"]]
    unstated: ["Bring the one Tom bought, he'll want it back", "put the straw with the rest of my stuff", "Same again!"]
    absent: ["recycle the can", "The machine swallowed my coins again! Just get me the flapjack.", "mints, thanks", "Could you put two cups and the sugar on the high table?", "Something to freshen my breath before the interview, please."]
    unable: ["Fix the vending machine, it's jammed", "snap the dark chocolate in two and give me half", "How was your weekend?"]
    withdrawn: [["Chuck that out", "Which one: serviette, sweet wrapper or straw?", "don't, I'll sort it on my way past"]]
