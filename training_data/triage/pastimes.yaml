# Model-written and model-labelled.
version: 1
rooms:
  # Art studio
  - places: {user: [], easel: [canvas, palette], paint trolley: [cobalt paint, ochre paint, crimson paint, palette knife], sink: [jam jar, sponge], plan chest: [sketchbook, charcoal, eraser, fan brush], waste bin: []}
    named: ["Bring me the sketchbook", "Put the brush on the easel.",
      "The cat walked through my wet portrait and all over the floor, so bring the sponge and then put the palette in the sink",
      "Could you take the charcoal to the easel, bin the jam jar and come back to me?",
      "I need the palette knife so I can scrape this sky off and start again",
      ["Pass the paint", "Which paint: cobalt, ochre or crimson?", "ochre"],
      ["move the canvas", "Where: paint trolley, sink or plan chest?", "on the plan chest please"]]
    described: ["I need something to rub out these lines", "Put the drawing pad on the easel.", "can I have the blue paint",
      ["Hand me that thing", "Which one: canvas, palette or sponge?", "the book I draw in"],
      ["Throw the paint away, it's dried up", "Which paint: cobalt, ochre or crimson?", "the red one"]]
    any: ["Get me a paint, I don't mind the colour", "two different paints to the easel please",
      ["I want the paint over here", "Which paint: cobalt, ochre or crimson?", "surprise me"]]
    several: ["Bin the paint", "Fetch the eraser and then take the tube of paint to the easel", "put that paint by the sink",
      ["the paint, please", "Which paint: cobalt, ochre or crimson?", "yes that one"]]
    unstated: ["Shift the jam jar", "could you bring it here?", "I'd like the colour I was using on Tuesday"]
    absent: ["A brush and the apron, thanks",
      "leave the rag by the sink",
      "Fetch the turpentine, would you?", "Put the canvas on the drying rack", "bring the palette and the viridian paint"]
    unable: ["Rinse out the jam jar", "Take the canvas to the plan chest and varnish it", "what do you get if you mix cobalt and ochre?"]
    withdrawn: [["Put that over there", "Which one: canvas, palette or sketchbook?", "no leave it, it's still wet"]]
  - places: {user: [], easel: [canvas], front table: [fan brush, round brush, flat brush, crimson paint], back table: [turpentine, rag, apron], drying rack: [lino print], sink: [jam jar, palette], waste bin: []}
    named: ["leave the rag by the sink",
      "Fetch the turpentine, would you?", "Put the canvas on the drying rack",
      "My students arrive in ten minutes, so the apron comes to me, the rag goes in the bin and the palette goes on the easel",
      "i've finished signing the lino print, carry it to the back table and then wait by the sink",
      "Round brush please, not the flat one", "Bin the paint",
      ["Put the brush on the easel.", "Which brush: fan, round or flat?", "The flat brush."],
      ["leave the rag on the table", "Which table: front or back?", "front"],
      ["give me the brush", "Which brush: fan, round or flat?", "actually the rag"]]
    described: ["Bin the red colour", "I don't want to get my shirt dirty, bring me something to wear over it", "Whatever is on the drying rack, bring it here",
      ["Could I have the usual?", "Which one: canvas, apron or jam jar?", "the solvent"]]
    any: ["A brush and the apron, thanks",
      "A brush, when you have a moment", "stick the jam jar on either table",
      ["Take the palette to the table", "Which table: front or back?", "makes no difference"]]
    several: ["Put the brush on the easel.", "Set the lino print down on the table", "take the rag to the sink, then bring me the paintbrush"]
    unstated: ["The canvas needs to go somewhere else, you know where", "Pick that up.", "bring the one with the loose bristles"]
    absent: ["Bring me the sketchbook", "I need something to rub out these lines", "can I have the blue paint", "leave the fan brush on the plan chest",
      ["Move the apron", "Where: easel, front table or back table?", "to the coat hook"]]
    unable: ["Would you sketch my profile?", "pour a little turpentine into the jam jar", "Bring the flat brush here and wash the round one"]
    withdrawn: [["I need the brush now", "Which brush: fan, round or flat?", "never mind, using my fingers"]]

  # Music room
  - places: {user: [], piano: [metronome, pencil], tall cupboard: [violin, viola, rosin, flute], low cupboard: [tambourine, triangle, maracas], music stand: [bach score, chopin score], armchair: [headphones]}
    named: ["Can you get the rosin?", "put the tambourine on the piano",
      "My pupil keeps rushing the slow movement, so fetch the metronome and after that put the Chopin score on the piano.",
      "we had a string snap at last night's concert and I want to look it over, violin please",
      "Take the triangle and maracas to the armchair, then bring me the pencil",
      ["Hand me the score", "Which score: bach or chopin?", "bahc"],
      ["Put the pencil in the cupboard", "Which cupboard: tall or low?", "the tall one"]]
    described: ["I need something to keep me in time, the ticking thing", "Bring the wind instrument over", "something to write the fingering in with",
      ["get the score for me", "Which score: bach or chopin?", "the Polish composer"],
      ["Take the headphones away", "Where: piano, tall cupboard or low cupboard?", "wherever the flute is"]]
    any: ["Bring a percussion instrument for the little one", "i fancy some sight reading, any score will do"]
    several: ["Lay the score on the armchair",
      "Lay the score on the piano", "Headphones go in the cupboard", "bring me the pencil and put the string instrument on the armchair",
      ["Fetch my instrument", "Which one: violin, viola or flute?", "the one with strings"]]
    unstated: ["Could you move the metronome?", "give them to me", "Get the piece I'm playing for my exam"]
    absent: ["I need a pick",
      "Pass me the guitar", "I'd like the Mozart score, please.", "take the viola to the drum stool",
      ["I need the score", "Which score: bach or chopin?", "Debussy"]]
    unable: ["Tune the violin", "play me something on the piano", "Fetch the flute and polish it before the lesson"]
    withdrawn: [["put the triangle back", "Where: piano, tall cupboard or low cupboard?", "Don't bother, we're using it again"]]
  - places: {user: [], piano: [mozart score], cupboard: [flute, clarinet, recorder, capo], guitar rack: [guitar, ukulele], left speaker: [long cable, short cable], right speaker: [plectrum, plectrum]}
    holding: headphones
    named: ["Pass me the guitar", "I'd like the Mozart score, please.", "Headphones go in the cupboard",
      "Drop off the headphones at the piano, then get me the capo because this song is too low for my voice",
      "the drummer cancelled again so it's an acoustic night, bring the ukulele and both plectrums",
      ["Bring me the cable", "Which cable: long or short?", "long"],
      ["go and stand by the speaker", "Which speaker: left or right?", "not the left"],
      ["Take the capo over", "Where: piano, guitar rack or left speaker?", "to me"]]
    described: ["Lay the sheet music on the cupboard", "I need a pick", "give me what you're carrying",
      ["Bring the wind instrument over", "Which one: flute, clarinet or recorder?", "the one with a reed"]]
    any: ["Grab a cable for me, either length", "Something I can strum, please",
      ["put the recorder by the speaker", "Which speaker: left or right?", "you pick"]]
    several: ["Bring the wind instrument over", "Leave the capo on the speaker.", "put the headphones on the piano and then fetch the cable",
      ["The cable goes in the cupboard", "Which cable: long or short?", "what?"]]
    unstated: ["The clarinet's in the way, move it", "Those need to go over there", "can I have the instrument Priya borrowed"]
    absent: ["Lay the score on the armchair",
      "Can you get the rosin?", "put the tambourine on the piano", "something to write the fingering in with", "Bring a percussion instrument for the little one",
      ["fetch the lead", "Which cable: long or short?", "no, I mean the microphone"]]
    unable: ["Turn the left speaker down a bit", "restring my guitar", "What key is the Mozart in?"]

  # Sewing room
  - places: {user: [], cutting table: [shears, tape measure, chalk], sewing machine: [white thread, black thread, navy thread], top drawer: [thimble, seam ripper, zip], bottom drawer: [denim, silk], scrap basket: [offcut]}
    named: ["tape measure please", "Put the silk on the cutting table",
      "I've pricked my finger three times on this hem, would you be a dear and bring the thimble",
      "Take the denim to the sewing machine, bring me the zip, and put the chalk in the top drawer.",
      "my niece wants her jeans taken up by Friday so I need the shears and the navy thread",
      ["Pass the thread", "Which thread: white, black or navy?", "black and white"],
      ["put the zip in the drawer", "Which drawer: top or bottom?", "second one"]]
    described: ["Where are my scissors? Bring them here", "I sewed the sleeve on inside out, get me the unpicker", "need something to mark the fabric with",
      ["I'm ready for the fabric", "Which one: denim or silk?", "the stuff jeans are made of"],
      ["Thread to the cutting table", "Which thread: white, black or navy?", "dark blue"]]
    any: ["put the shears in one of the drawers and bring the zip",
      "Any thread will do, it's only for tacking", "put the shears in one of the drawers",
      ["bring the reel of thread", "Which thread: white, black or navy?", "whichever is nearest"]]
    several: ["Pass the thread", "The tailor's chalk goes in the drawer", "Bring the thimble, then lay the fabric on the cutting table"]
    unstated: ["take the tape measure away", "Is that it there? Bring it.", "Get the thread that matches my mother's coat"]
    absent: ["fetch the zigzag scissors",
      "I need the pincushion", "Carry the silk to the ironing board", "could you find me a button"]
    unable: ["Thread the sewing machine for me", "cut two metres off the denim", "Bring the zip and stitch it into this skirt"]
    withdrawn: [["Move the silk", "Where: cutting table, sewing machine or top drawer?", "on second thoughts don't touch it"],
      ["get me the thread", "Which thread: white, black or navy?", "cancel"]]
  - places: {user: [], cutting table: [pinking shears, fabric shears, dress pattern, chalk], ironing board: [iron, linen], drawer: [red thread, pincushion, brass button, pearl button], oak chair: [lace], wicker chair: [knitting needles]}
    named: ["I need the pincushion", "The tailor's chalk goes in the drawer", "Pass the thread",
      "The bride is coming for her fitting at four. Put the lace on the cutting table and bring me the pearl button.",
      "ive already washed and dried the linen, just carry it to the oak chair and then go to the drawer",
      ["Hand me the shears", "Which shears: pinking or fabric?", "pinking, thanks"],
      ["Could you shift the dress pattern", "Where: ironing board, drawer or oak chair?", "wicker chair"]]
    described: ["This collar is all creased, bring me the thing for pressing it", "fetch the zigzag scissors", "Get me the cloth that's on the ironing board",
      ["sewing on the button next, bring it", "Which button: brass or pearl?", "the metal one"],
      ["Give me those", "Which one: lace, linen or chalk?", "the things I knit with"]]
    any: ["could you find me a button", "Drape the linen over a chair, doesn't matter which"]
    several: ["Where are my scissors? Bring them here", "leave the pincushion on the chair", "Put the iron on the cutting table and bring the button to me.",
      ["Lace on the chair please", "Which chair: oak or wicker?", "the one you sit on"]]
    unstated: ["I'd like the knitting needles moved", "hold this", "Lay out what I need for Mrs Okafor's order"]
    absent: ["put the shears in one of the drawers and bring the zip",
      "tape measure please", "Put the silk on the cutting table", "I sewed the sleeve on inside out, get me the unpicker", "Take the red thread to the sewing machine",
      ["I want the button", "Which button: brass or pearl?", "the wooden one"]]
    unable: ["iron the linen", "Can you knit?", "Fetch the dress pattern and pin it to the lace"]
    withdrawn: [["put the shears in the drawer", "Which shears: pinking or fabric?", "neither, I'm not finished with them"]]

  # Bike shop
  - places: {user: [], repair stand: [chain tool, allen key, tyre lever, tyre lever], parts wall: [inner tube, saddle, front light, rear light], shop counter: [helmet, bike lock], service counter: [pump, chain oil], skip: []}
    named: ["Leave the saddle on the repair stand",
      "Chuck the inner tube in the skip", "bring me the helmet",
      "A courier just limped in with a puncture, get me both tyre levers and the inner tube so I can sort him out",
      "Saddle to the repair stand, bike lock to the parts wall, then the allen key to me",
      "the customer paid by card already and is coming back at five, so leave the rear light on the shop counter",
      ["Get the light", "Which light: front or rear?", "both"],
      ["put the saddle on the counter", "Which counter: shop or service?", "Service counter."]]
    described: ["This tyre is flat, I need something to inflate it", "Pass the lubricant", "can I have the hex wrench",
      ["Bin the light, it's cracked", "Which light: front or rear?", "the one for the back of the bike"],
      ["I need that", "Which one: saddle, pump or helmet?", "the thing that stops it getting stolen"]]
    any: ["Show me one of the lights, bring whichever", "drop the helmet on a counter",
      ["Take the pump to the counter", "Which counter: shop or service?", "either's fine"]]
    several: ["Take the light to the repair stand", "Leave the allen key on the counter, please.", "fetch the pump and throw the bike light out",
      ["light please", "Which light: front or rear?", "dunno"]]
    unstated: ["Can you take the bike lock across?", "throw it out", "I need the part that Dan ordered"]
    absent: ["fetch the thing that goes ding",
      "Get me the brake pads", "put the pump in the van", "I'm after the torque wrench and the chain tool",
      ["Move the helmet", "Where: repair stand, parts wall or shop counter?", "window display"]]
    unable: ["Pump up my back tyre", "how much is the saddle?", "Take the chain oil to the repair stand and oil the chain"]
  - places: {user: [], repair stand: [torque wrench, brake pads, rag], counter: [road helmet, kids helmet, bell, front light], van: [floor pump, mini pump], upper rack: [chain oil, grease], lower rack: [mudguard]}
    named: ["Get me the brake pads", "Take the light to the repair stand",
      "We're doing repairs at the school fair tomorrow, so load the torque wrench, the rag and the bell into the van",
      "Would you bring the mudguard here and afterwards put the grease on the lower rack?",
      "i rode through a puddle of diesel and my hands are filthy. rag",
      ["put the pump on the counter", "Which pump: floor or mini?", "mini"],
      ["Grease goes on the rack", "Which rack: upper or lower?", "lower one mate"],
      ["bring me the helmet", "Which helmet: road or kids?", "Sorry, I meant the bell"]]
    described: ["The little girl needs head protection in her size, bring it over", "fetch the thing that goes ding", "I want the smaller of the two pumps",
      ["Move the rag", "Where: counter, van or upper rack?", "same place as the mudguard"]]
    any: ["This tyre is flat, I need something to inflate it", "a helmet for the test ride please",
      ["Hang the bell on the rack", "Which rack: upper or lower?", "I really don't care"]]
    several: ["bring me the helmet", "Pass the lubricant", "Put the brake pads on the rack", "take the rag to the counter, then bring me the pump"]
    unstated: ["get the mudguard moved before lunch", "Put these in the van.", "Bring whichever part I told you about this morning"]
    absent: ["Leave the saddle on the repair stand",
      "Chuck the inner tube in the skip", "can I have the hex wrench", "Leave the allen key on the counter, please.",
      ["Hand me the helmet", "Which helmet: road or kids?", "the full face downhill one"]]
    unable: ["Fit the new brake pads", "ring the customer and say her bike is ready", "Could you unlock the van and then fetch the grease?"]
    withdrawn: [["I need the pump", "Which pump: floor or mini?", "forget it, he's ridden off"]]

  # Boathouse
  - places: {user: [], north jetty: [mooring rope, bailer], south jetty: [anchor], kit locker: [adult life jacket, child life jacket, whistle, flare], oar rack: [paddle, boat hook], bench: [tide table, flask, binoculars]}
    named: ["Hand me the paddle",
      "Take the anchor to the north jetty", "can you bring the whistle",
      "The juniors capsized twice this morning and I'm frozen, so bring my flask and then put the paddle on the bench",
      "before the wind gets up, carry the mooring rope and the boat hook to the south jetty",
      "I want to check when high water is, tide table please",
      ["Fetch the life jacket", "Which life jacket: adult or child?", "child"],
      ["leave the paddle on the jetty", "Which jetty: north or south?", "sotuh"]]
    described: ["I need something to scoop water out of the dinghy", "Is that a seal out there? Get me something to see it closer", "bring the line for tying up the boat",
      ["put the life jacket on the bench", "Which life jacket: adult or child?", "it's for my six year old"],
      ["Carry the flare down", "Where: north jetty, south jetty or bench?", "the jetty with the anchor on it"]]
    any: ["Get a life jacket, any size", "wait on one of the jetties",
      ["Go to the jetty", "Which jetty: north or south?", "up to you"]]
    several: ["Fetch the life jacket", "Put the flask on the jetty.", "bring the binoculars here and take the buoyancy aid to the bench"]
    unstated: ["The bailer can't stay there, move it", "take them down to the south jetty", "Get my lucky one"]
    absent: ["get the gadget that points north",
      "I need the wetsuit", "put the paddle in the canoe", "Bring me the whistle and the compass, please",
      ["Pass me that", "Which one: bailer, flask or whistle?", "the bucket of bait"]]
    unable: ["Row me across to the island", "tie the mooring rope to the anchor", "Will it rain this afternoon?"]
    withdrawn: [["Take the life jacket to the north jetty", "Which life jacket: adult or child?", "Stop, the trip's been called off"]]
  - places: {user: [], jetty: [tow rope, mooring rope], canoe: [wooden paddle, carbon paddle, sponge], wet locker: [wetsuit, life jacket], dry locker: [compass, flask, sun cream, first aid kit], rubbish sack: []}
    named: ["I need the wetsuit", "Fetch the life jacket", "Put the flask on the jetty.",
      "We set off downriver at noon: compass and first aid kit into the canoe, then the carbon paddle to me",
      "a gull has been pecking at the sponge all week and it's in shreds, throw it away",
      ["bring the rope", "Which rope: tow or mooring?", "The tow rope, please"],
      ["Stow the sponge in the locker", "Which locker: wet or dry?", "wet"],
      ["put the paddle on the jetty", "Which paddle: wooden or carbon?", "both of them"]]
    described: ["My shoulders are starting to burn in this sun, help", "get the gadget that points north", "Ollie has gashed his shin, bring something to dress it with",
      ["I'd like the paddle", "Which paddle: wooden or carbon?", "the one that's not made of wood"]]
    any: ["Throw a rope in the canoe, either one", "I could do with a paddle",
      ["Take the rope to the canoe", "Which rope: tow or mooring?", "any"]]
    several: ["Hand me the paddle", "the sun cream goes in the locker", "Bin the sponge and then bring the rope to me",
      ["Wetsuit to the locker", "Which locker: wet or dry?", "the locker"]]
    unstated: ["could you relocate the first aid kit", "It goes in the canoe", "Pack the same kit as last weekend."]
    absent: ["Take the anchor to the north jetty", "can you bring the whistle", "Is that a seal out there? Get me something to see it closer",
      ["fetch my paddle", "Which paddle: wooden or carbon?", "the yellow plastic one"]]
    unable: ["Patch the hole in the canoe", "fill the flask with tea and bring it here", "Rub some sun cream on my back, would you?"]

  # Photo studio
  - places: {user: [], backdrop: [reflector, stool, tripod], gear case: [camera, wide lens, zoom lens, macro lens, battery], editing desk: [memory card, laptop], makeup desk: [hairbrush, powder]}
    named: ["Put the camera by the backdrop", "battery, quick",
      "The model's train was late and we've only got an hour, so bring the zoom lens and take the powder to the backdrop",
      "would you mind fetching the laptop so I can show the client her pictures",
      "Tripod to me, reflector to the gear case, stool to the makeup desk.",
      ["Hand me the lens", "Which lens: wide, zoom or macro?", "the last one"],
      ["put the battery on the desk", "Which desk: editing or makeup?", "editing"]]
    described: ["She needs something to sit on, bring it to me", "get the three-legged camera stand", "I need the lens for extreme close-ups",
      ["Bring it over", "Which one: camera, tripod or reflector?", "the computer"],
      ["The lens, please", "Which lens: wide, zoom or macro?", "the one that fits the whole room in"]]
    any: ["Just give me a lens", "set the reflector on whichever desk you like"]
    several: ["Hand me the lens", "Leave the camera on the desk", "take the hairbrush to the backdrop and put the lens next to the laptop",
      ["I need that lens", "Which lens: wide, zoom or macro?", "not the macro"]]
    unstated: ["Move the stool, please", "Can you hold that for me?", "fetch the lens I used at the Hendry wedding"]
    absent: ["We need a hat for this shot, you choose",
      "could I have the cuddly toy",
      "Bring the light meter", "I want the fisheye lens", "Put the memory card on the props table",
      ["Take the tripod away", "Where: gear case, editing desk or makeup desk?", "into the darkroom"]]
    unable: ["Take a picture of us", "charge the battery and bring it back", "Could you copy the memory card onto the laptop?"]
    withdrawn: [["put the lens on the editing desk", "Which lens: wide, zoom or macro?", "nah scrap that"]]
  - places: {user: [], white backdrop: [light meter, flash], grey backdrop: [umbrella], desk: [film camera, digital camera, fisheye lens, film roll, film roll], props table: [teddy bear, top hat, straw hat, bouquet]}
    named: ["Bring the light meter", "I want the fisheye lens", "Hand me the lens",
      "the toddler has been screaming since she saw the flash go off, get the teddy bear to the white backdrop fast",
      "Once you've put the bouquet at the grey backdrop, bring me two film rolls and the film camera.",
      ["Get the hat", "Which hat: top or straw?", "straw hat"],
      ["move the flash", "Where: grey backdrop, desk or props table?", "Put it on the desk."]]
    described: ["Take the flowers to the white backdrop", "could I have the cuddly toy", "Fetch me the camera that doesn't take film.",
      ["The groom wants the hat, bring it here", "Which hat: top or straw?", "the formal one"],
      ["take the bouquet to the backdrop", "Which backdrop: white or grey?", "the darker of the two"]]
    any: ["We need a hat for this shot, you choose", "bring me some prop or other",
      ["pass the camera", "Which camera: film or digital?", "either, it's just for show"]]
    several: ["Put the camera on the props table", "Carry the top hat over to the backdrop", "I need the light meter, and after that the hat",
      ["Umbrella by the backdrop", "Which backdrop: white or grey?", "ok"]]
    unstated: ["No, that one. Bring it.", "Set things up how I like them", "the teddy bear needs moving"]
    absent: ["I need the lens for extreme close-ups",
      "battery, quick", "get the three-legged camera stand", "She needs something to sit on, bring it to me"]
    unable: ["Open the umbrella", "develop this film roll for me", "Bring the digital camera and then dim the lights."]
    withdrawn: [["Give me the camera", "Which camera: film or digital?", "It's fine, I'll use my phone"]]

  # Stable
  - places: {user: [], tack room: [saddle, bridle, head collar, hoof pick], feed store: [hay net, carrot, apple], first stall: [water bucket, feed bucket], end stall: [horse rug, body brush], muck heap: [pitchfork]}
    named: ["Bring the bridle", "take the hay net to the end stall",
      "Bramble came in lame from the field and I want to check for a stone, so fetch the hoof pick",
      "Put the horse rug in the tack room, take the saddle to the first stall, then bring me the body brush",
      "the farrier's been and she stood beautifully, she's earned the carrot, bring it here",
      ["Fetch the bucket", "Which bucket: water or feed?", "water"],
      ["put the saddle by the stall", "Which stall: first or end?", "the far end stall"]]
    described: ["I need the tool for mucking out", "It's going to freeze tonight, get me something to keep the pony warm", "halter please",
      ["Bring me the treat", "Which one: carrot or apple?", "the fruit"],
      ["Take the head collar along", "Where: feed store, first stall or end stall?", "where the buckets are"]]
    any: ["Get a treat for the horse, carrot or apple, I don't mind", "i need a bucket",
      ["The bucket goes to the feed store", "Which bucket: water or feed?", "whichever you reach first"]]
    several: ["Fetch the bucket", "Leave the apple in the stall", "bring me the saddle and put the bucket in the tack room",
      ["go to the stall", "Which stall: first or end?", "hmm"]]
    unstated: ["Take the pitchfork away please", "can you bring that with you", "Put the hay net in Bramble's usual spot"]
    absent: ["Wait for me at the gate",
      "my rubber boots, please",
      "Pass me my riding hat", "carry the saddle to the horsebox", "Find a sugar lump for her"]
    unable: ["Groom the pony", "Fetch the water bucket and fill it at the tap", "how old is the grey mare?"]
    withdrawn: [["Shift the bridle", "Where: feed store, first stall or end stall?", "leave it, I'm not riding after all"]]
  - places: {user: [], tack room: [jumping saddle, dressage saddle, riding hat, crop], horsebox: [lead rope, fly spray], stall: [bucket, salt lick, apple], yard gate: [sugar lump, sugar lump], field gate: [wellies]}
    holding: mane comb
    named: ["Leave the apple in the stall",
      "Pass me my riding hat", "Fetch the bucket", "Find a sugar lump for her",
      "We leave for the show at six, so put the mane comb in the horsebox and then load the dressage saddle too",
      "You can set that comb down now, I plaited her yesterday and it has held",
      ["carry the saddle to the horsebox", "Which saddle: jumping or dressage?", "jumping"],
      ["Leave the lead rope at the gate", "Which gate: yard or field?", "field gate, ta"],
      ["get me that one", "Which one: crop, bucket or apple?", "fly spray"]]
    described: ["The midges are driving him mad, bring something for it", "my rubber boots, please", "Put what's in your gripper in the tack room",
      ["I want the saddle", "Which saddle: jumping or dressage?", "the one for going over fences"]]
    any: ["Bring a saddle so I can show the class its parts", "leave the bucket by either gate"]
    several: ["carry the saddle to the horsebox", "Wait for me at the gate", "Put the comb in the stall, then bring the saddle.",
      ["crop to the gate", "Which gate: yard or field?", "the one that opens"]]
    unstated: ["move the salt lick", "Take those to the horsebox", "I need the saddle that fits Juno"]
    absent: ["Bring the bridle", "I need the tool for mucking out", "It's going to freeze tonight, get me something to keep the pony warm",
      ["Saddle, please", "Which saddle: jumping or dressage?", "western"]]
    unable: ["Shut the field gate", "slice the apple into quarters", "Get the jumping saddle and strap it on the gelding"]
    withdrawn: [["Take the wellies over", "Where: tack room, horsebox or stall?", "no need, Sam's got them"]]

  # Theatre backstage
  - places: {user: [], prop table: [sword, dagger, crown, goblet, lantern], costume rail: [velvet cloak, blonde wig, grey wig], left wing: [script], right wing: [gaffer tape], dressing room: [throat lozenges, mask]}
    named: ["Take the crown to the left wing", "i need the script",
      "Act two starts in five minutes! Sword to the right wing, goblet to the left wing, then come back here",
      "The understudy trod on the hem and ripped it, so bring me the velvet cloak and I'll pin it up",
      "a cable's come loose by the trapdoor, gaffer tape please",
      ["Bring the wig", "Which wig: blonde or grey?", "grey"],
      ["put the lantern in the wing", "Which wing: left or right?", "stage left"]]
    described: ["It's pitch black back here, I can't see a thing",
      "Our lead is losing her voice, fetch something for it", "get me what the king wears on his head", "Put the cape in the dressing room.",
      ["The weapon goes to the right wing", "Which one: sword or dagger?", "the shorter blade"],
      ["pass me that", "Which one: crown, mask or script?", "the thing he drinks the poison from"]]
    any: ["Grab a weapon for the fight rehearsal", "one of the wigs to the dressing room, no matter which",
      ["I need the wig", "Which wig: blonde or grey?", "Doesn't matter, it's only a rehearsal"]]
    several: ["Bring the wig", "Set the goblet in the wing", "take the mask to the prop table and the wig to the dressing room"]
    unstated: ["The lantern is in the wrong place, move it", "He needs it now, hurry", "Fetch the prop for my next scene"]
    absent: ["Fetch the walking stick",
      "Can I have the feather boa?", "put the script on the prompt desk", "Bring the dagger and the skull",
      ["Wig to the dressing room", "Which wig: blonde or grey?", "the ginger one"]]
    unable: ["Raise the curtain", "run my lines with me", "Get the lantern, light it and leave it in the left wing"]
    withdrawn: [["move the crown", "Where: costume rail, left wing or right wing?", "Scene's been cut, forget it"]]
  - places: {user: [], prompt desk: [headset, running order, torch], props shelf: [skull, cane, gold mask, black mask], costume rail: [feather boa, wig, waistcoat], upstairs dressing room: [script], downstairs dressing room: [roses]}
    named: ["Can I have the feather boa?", "put the script on the prompt desk", "Bring the wig",
      "Someone left roses at the stage door and I put them downstairs; carry the roses to the prompt desk, then fetch my headset",
      "the director has changed the finale again so I need the running order and the torch",
      ["Hand me the mask", "Which mask: gold or black?", "gold pls"],
      ["Waistcoat to the dressing room", "Which dressing room: upstairs or downstairs?", "the first one"],
      ["take the cane away", "Where: prompt desk, costume rail or upstairs dressing room?", "downstairs dressing room"]]
    described: ["It's pitch black back here, I can't see a thing", "Fetch the walking stick", "bring me the thing I talk to the lighting box through",
      ["I need the prop", "Which one: skull, cane or gold mask?", "Yorick"]]
    any: ["A mask for the ball scene, any of them", "bring me something off the costume rail, your choice",
      ["Put the boa in the dressing room", "Which dressing room: upstairs or downstairs?", "wherever"]]
    several: ["Put the mask on the prompt desk", "could you take the wig to the dressing room", "Bring me the cane first and then the mask.",
      ["mask here please", "Which mask: gold or black?", "asdfg"]]
    unstated: ["The skull has to be moved", "Put it on the props shelf", "get what Marguerite wears in the last act"]
    absent: ["get me what the king wears on his head",
      "Take the crown to the left wing", "Our lead is losing her voice, fetch something for it", "Grab a weapon for the fight rehearsal",
      ["Bring that mask", "Which mask: gold or black?", "the white one with the beak"]]
    unable: ["Announce the five minute call", "fetch the waistcoat and sew its button back on", "Was I any good tonight?"]

  # Barber
  - places: {user: [], window chair: [cape], corner chair: [hand mirror], trolley: [clippers, scissors, comb, razor], basin: [shampoo, hot towel, shaving foam], product shelf: [beard oil, hair wax, hair gel]}
    named: ["take the razor to the trolley and bring me the comb",
      "Clippers, please", "put the shampoo on the product shelf",
      "This gentleman's getting married on Saturday and wants the full works, so bring the razor, the shaving foam and the hot towel",
      "Take the cape to the corner chair and then bring me the comb.",
      "my last customer knocked everything about, could you return the beard oil to the trolley",
      ["Leave the comb on the chair", "Which chair: window or corner?", "corner"],
      ["pass the hair product", "Which one: hair wax or hair gel?", "wax"]]
    described: ["He wants to see the back of his head, bring me something for that", "get the stuff for washing hair", "I need the gown that keeps the clippings off him",
      ["Take the razor over", "Where: window chair, corner chair or basin?", "the sink"],
      ["Give me that bottle", "Which one: shampoo, beard oil or hair gel?", "the one for his whiskers"]]
    any: ["Something to style his hair with, wax or gel, whatever", "drop the hot towel on any chair",
      ["go to the chair", "Which chair: window or corner?", "either of them"]]
    several: ["Put the scissors on the chair", "pass the hair product", "Bring the comb and then put the styling product on the trolley",
      ["Clippers to the chair", "Which chair: window or corner?", "the barber's chair"]]
    unstated: ["can you move the hand mirror", "Give it here.", "Get what Mr Adeyemi always has"]
    absent: ["He's paying contactless, bring the machine",
      "Fetch the hairdryer", "I need something to sweep the floor with", "take the beard oil to the till"]
    unable: ["Give him a short back and sides", "sharpen the razor, then bring it to me", "Who's booked in at three?"]
    withdrawn: [["Move the cape", "Where: corner chair, trolley or basin?", "oh don't worry about it"]]
  - places: {user: [], chair: [hairdryer], station: [thinning scissors, straight scissors, wide comb, tail comb, aftershave], till: [card reader, appointment book], waiting bench: [newspaper, lollipop], display bench: [pomade, broom]}
    named: ["Fetch the hairdryer", "The boy sat still for the whole haircut, bless him, so bring the lollipop",
      "someone rang to cancel and I have to cross them out, appointment book please",
      "Put the newspaper on the chair, the pomade by the till, and bring me the tail comb",
      "Tráeme el aftershave, por favor",
      ["Put the scissors on the chair", "Which scissors: thinning or straight?", "thinning"],
      ["I need my comb", "Which comb: wide or tail?", "Let me have the wide comb."],
      ["leave the pomade on the bench", "Which bench: waiting or display?", "no, by the till instead"]]
    described: ["I need something to sweep the floor with", "He's paying contactless, bring the machine", "get the customer's reading matter off the waiting bench and bring it here",
      ["hand me the scissors", "Which scissors: thinning or straight?", "the ones for taking bulk out"]]
    any: ["Pass a comb", "I'll take any pair of scissors",
      ["Comb to the chair, please", "Which comb: wide or tail?", "no preference"]]
    several: ["Put the scissors on the chair", "Lay the appointment book on the bench", "take the card reader to the station and bring me the comb"]
    unstated: ["The broom needs to go", "pop them on the station", "Bring the blunt pair"]
    absent: ["I need the gown that keeps the clippings off him",
      "take the razor to the trolley and bring me the comb",
      "Clippers, please", "He wants to see the back of his head, bring me something for that", "get the stuff for washing hair", "put the shampoo on the product shelf",
      ["Take the hairdryer away", "Where: station, till or waiting bench?", "back room"]]
    unable: ["Sweep up round the chair", "plug in the hairdryer", "Bring the card reader and refund this man ten pounds"]
    withdrawn: [["Scissors!", "Which scissors: thinning or straight?", "wait no, had some in my pocket"]]

  # Post room
  - places: {user: [], sorting table: [small parcel, large parcel, postcard, letter opener], in tray: [invoice, catalogue], out tray: [padded envelope], supply shelf: [stamps, parcel tape, marker pen, scales], recycling bin: []}
    named: ["Recycle the catalogue", "I need the stamps",
      "Accounts have phoned twice about it, so bring me the invoice and then put the small parcel in the out tray",
      "the box split open in the lift and I have to seal it again, get the parcel tape",
      "Could you put the scales on the sorting table, the postcard in the in tray and the marker pen with me?",
      ["Bring me the parcel", "Which parcel: small or large?", "large"],
      ["postcard in the tray", "Which tray: in or out?", "out"]]
    described: ["Get me something to weigh this on", "i need something to write the address with", "Bring the bill over here",
      ["Put the parcel on the supply shelf", "Which parcel: small or large?", "the bigger one"],
      ["move the padded envelope", "Where: sorting table, in tray or supply shelf?", "wherever the stamps are kept"]]
    any: ["Give me a parcel to start on", "bring any one thing from the in tray",
      ["I'll take the parcel now", "Which parcel: small or large?", "you decide"]]
    several: ["Bring me the parcel", "Drop the postcard in the tray.", "recycle the invoice, then take the package to the out tray",
      ["Put the stamps in the tray", "Which tray: in or out?", "yes please"]]
    unstated: ["Take the large parcel round", "That can be recycled", "fetch the item my manager was asking about"]
    absent: ["the envelope goes to the pigeonholes",
      "Fetch the long cardboard cylinder",
      "Pass the stapler", "Put the padded envelope in the mail sack", "have you got a rubber band? bring one"]
    unable: ["Weigh the small parcel", "open the padded envelope and read it to me", "Stick the stamps on the postcard and put it in the out tray"]
    withdrawn: [["Get rid of that", "Which one: catalogue, invoice or postcard?", "None, I've changed my mind"]]
  - places: {user: [], tray: [parcel, white envelope, brown envelope], counter: [postcard, stapler, rubber band, rubber band, biro, felt tip], first class sack: [birthday card], second class sack: [magazine], pigeonholes: [poster tube, label roll]}
    named: ["Bring me the parcel", "Drop the postcard in the tray.", "Pass the stapler",
      "The van broke down so there's no collection till three; take the birthday card to the counter and the magazine to the pigeonholes",
      "these bundles keep falling apart, i want both rubber bands and then the label roll",
      ["Hand me the envelope", "Which envelope: white or brown?", "brwon"],
      ["put the parcel in the sack", "Which sack: first class or second class?", "second class will do"],
      ["Get me the pen", "Which one: biro or felt tip?", "the stapler, sorry"]]
    described: ["Fetch the long cardboard cylinder", "can I have the ballpoint", "Take what's in the second class sack to the counter",
      ["Postcard into the sack", "Which sack: first class or second class?", "the faster one"]]
    any: ["i need something to write the address with", "Bring an envelope, either colour"]
    several: ["Put the poster tube in the mail sack", "the envelope goes to the pigeonholes", "Take the stapler to the tray and bring the pen here",
      ["Envelope to the counter", "Which envelope: white or brown?", "the paper one"]]
    unstated: ["Would you shift the label roll?", "put this with those", "Bring the urgent one first."]
    absent: ["Bring the bill over here",
      "I need the stamps", "Get me something to weigh this on", "Recycle the catalogue",
      ["Carry the parcel over", "Where: counter, first class sack or pigeonholes?", "to reception"]]
    unable: ["Track my parcel online", "shred the brown envelope", "Get the biro and sign for this delivery"]
    withdrawn: [["bring the envelope", "Which envelope: white or brown?", "Skip it, I'll email them instead"]]

  # Vet
  - places: {user: [], exam table: [stethoscope, thermometer], medicine cabinet: [bandage, flea drops, ear drops, syringe], dog kennel: [muzzle, lead, blanket], cat kennel: [nail clippers, cat treats], waste bin: []}
    named: ["Bring the muzzle", "throw the syringe away",
      "This spaniel tore his paw on some barbed wire, so get me the bandage and put the blanket on the exam table",
      "Mrs Lund is collecting Biscuit shortly; bring the lead, then the flea drops",
      "i have to trim this rabbit's claws before she kicks me again, nail clippers please",
      ["Get the drops", "Which drops: flea or ear?", "ear"],
      ["Put the blanket in the kennel", "Which kennel: dog or cat?", "The cat's."]]
    described: ["I want to listen to his heart, pass me what I need", "She feels feverish, get something to check with", "fetch the leash",
      ["drops to the exam table", "Which drops: flea or ear?", "the ones for parasites in the fur"],
      ["Hand me that, quickly", "Which one: muzzle, lead or bandage?", "the thing that stops him biting"]]
    any: ["Put the stethoscope by either kennel", "bring one of the bottles of drops, I only want to show the size",
      ["Go and wait at the kennel", "Which kennel: dog or cat?", "don't mind"]]
    several: ["Get the drops", "Take the thermometer to the kennel", "bin the bandage and put the drops on the exam table",
      ["I need those drops", "Which drops: flea or ear?", "I can't remember"]]
    unstated: ["Move the cat treats", "could you get rid of it", "Bring the medicine I prescribed last time"]
    absent: ["get me the surgical knife",
      "Can you find the cone collar?", "I need gloves", "Take the lead to the front desk.",
      ["Pass the drops", "Which drops: flea or ear?", "eye drops"]]
    unable: ["Give the cat her injection", "is chocolate bad for dogs?", "Fetch the bandage and wrap his leg"]
  - places: {user: [], front desk: [cone collar, microchip scanner, vaccine card], prep table: [gloves, eye drops, gauze], operating table: [forceps, scalpel], food shelf: [puppy food, kitten food, hay], kennel: [small muzzle, large muzzle]}
    named: ["Can you find the cone collar?", "I need gloves", "Get the drops",
      "A stray was handed in overnight with no tag, so bring the microchip scanner and leave the kitten food at the kennel",
      "surgery's over and it went well. forceps and scalpel to the prep table, vaccine card to me",
      ["Bring the muzzle", "Which muzzle: small or large?", "small"],
      ["put the gauze on the table", "Which table: prep or operating?", "Operating table, quickly"]]
    described: ["The guinea pig needs her dried grass, bring it here", "get me the surgical knife", "I need something to stop him licking his stitches, the lampshade thing",
      ["Fetch the food", "Which food: puppy or kitten?", "it's for a baby labrador"],
      ["muzzle please", "Which muzzle: small or large?", "the great dane sized one"]]
    any: ["Get a muzzle for the training demo, any size", "put a bag of pet food on the front desk",
      ["Leave the cone collar on the table", "Which table: prep or operating?", "whichever's closer"]]
    several: ["Bring the muzzle", "Set the vaccine card down on the table", "bring me the gauze and take the food to the kennel"]
    unstated: ["the hay should be moved", "Take that to the front desk, would you?", "Get the food Pickle is allowed"]
    absent: ["She feels feverish, get something to check with",
      "throw the syringe away", "I want to listen to his heart, pass me what I need", "fetch the leash", "Take the thermometer to the kennel",
      ["The food goes on the front desk", "Which food: puppy or kitten?", "parrot seed"]]
    unable: ["Sterilise the forceps", "phone the owner and tell her he's awake", "Take the puppy food to the kennel and open the tin"]
    withdrawn: [["Move the scanner", "Where: prep table, food shelf or kennel?", "actually no, stay put"]]

  # Care home lounge
  - places: {user: [], tea trolley: [teapot, shortbread, ginger biscuits, beaker of water], games table: [dominoes, jigsaw, playing cards], blue armchair: [reading glasses, shawl], green armchair: [walking stick], sideboard: [remote control, photo album]}
    named: ["Would you bring my reading glasses, dear?", "put the dominoes on the sideboard",
      "My granddaughter is visiting after lunch and I want to show her our wedding, so fetch the photo album",
      "Take the jigsaw to the sideboard, bring the shortbread to me and then put the teapot on the games table",
      "the nurse says I must take my tablets now, beaker of water please",
      ["I'd like the biscuits", "Which one: shortbread or ginger biscuits?", "Ginger, thank you dear"],
      ["Leave the remote on the armchair", "Which armchair: blue or green?", "green"]]
    described: ["There's such a draught on my shoulders, bring me something", "I want to change the channel, get me the clicker", "fetch my cane",
      ["Bring the game over", "Which one: dominoes, jigsaw or playing cards?", "the tiles with the spots"],
      ["move the photo album", "Where: tea trolley, games table or blue armchair?", "on the chair my stick is at"]]
    any: ["I could do with something to nibble", "Bring us a game to pass the time",
      ["Pop the jigsaw on the armchair", "Which armchair: blue or green?", "oh, whichever you like"]]
    several: ["Bring the game over", "put the playing cards on the armchair", "Fetch my shawl and then put the game on the sideboard.",
      ["Go to the armchair", "Which armchair: blue or green?", "pardon?"]]
    unstated: ["Take the teapot away, please", "I can't reach it, would you?", "get the one Arthur likes"]
    absent: ["bring my indoor shoes",
      "Where's my hearing aid? Do bring it", "I'd love a slice of cake", "put the shawl on the sofa"]
    unable: ["Pour me a cup of tea", "help me up out of this chair", "Bring the playing cards and deal us a hand of whist"]
    withdrawn: [["Pass me the thingummy", "Which one: remote control, shawl or jigsaw?", "Never mind, it's gone clean out of my head"]]
  - places: {user: [], sofa: [tartan blanket, fleece blanket, hearing aid], coffee table: [slice of cake, crossword book, pencil], side table: [reading glasses, sunglasses, tissues], bookcase: [bingo game, hymn book], window seat: [slippers]}
    named: ["Where's my hearing aid? Do bring it", "I'd love a slice of cake",
      "The vicar comes at two for the service, so put the hymn book on the window seat and the tissues on the sofa",
      "i've been stuck on seven across since breakfast and it has just come to me, crossword book and pencil please",
      "Would you bring my reading glasses, dear?", "Bring the game over",
      ["Fetch my blanket", "Which blanket: tartan or fleece?", "the tartan"],
      ["put the pencil on the table", "Which table: coffee or side?", "side table please"],
      ["Pass my glasses", "Which one: reading glasses or sunglasses?", "I'll have the slippers instead"]]
    described: ["I could do with something to nibble", "My nose is running, quick", "bring my indoor shoes",
      ["I need the glasses", "Which one: reading glasses or sunglasses?", "the dark ones, it's so bright"]]
    any: ["There's such a draught on my shoulders, bring me something", "A book, please, any will do",
      ["Put the blanket on the window seat", "Which blanket: tartan or fleece?", "they're both lovely, you choose"]]
    several: ["Hand me the blanket, love", "Set the bingo game out on the table", "take the slippers to the sofa and bring me the book"]
    unstated: ["could the tissues be moved", "Put them back.", "Bring Edna's blanket, not mine"]
    absent: ["put the playing cards on the armchair",
      "put the dominoes on the sideboard", "I want to change the channel, get me the clicker", "fetch my cane",
      ["Take the cake away", "Where: sofa, side table or bookcase?", "to the kitchen"]]
    unable: ["Read me the next clue", "what day is it today?", "Get the fleece blanket and tuck it round my legs"]
    withdrawn: [["the book please", "Which book: crossword or hymn?", "No, I think I'll have a nap instead"]]
