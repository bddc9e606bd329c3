# Requests with what the person meant, for the shipped calibrations. Model-written and model-labelled.
version: 1
rooms:
  - places:
      user: []
      writing desk: [laptop, black marker, green marker, reading glasses]
      upper shelf: [blue folder, red folder, yellow folder]
      lower shelf: [dictionary, road atlas, scissors]
      printer stand: [phone charger, laptop charger, crumpled receipt]
      paper bin: []
    examples:
      - {request: "Pass me the scissors, please.", goal: [scissors to user]}
      - {request: "I need a folder, the one from yesterday's meeting", goal: [yellow folder to user], ambiguous: true}
      - {request: "The road atlas belongs on the upper shelf.", goal: [road atlas to upper shelf]}
      - {request: "My phone is down to two percent", goal: [phone charger to user]}
      - {request: "Can you hand me the marker?", goal: [green marker to user], ambiguous: true}
      - {request: "brng me the yelow foldr", goal: [yellow folder to user]}
      - {request: "I want to look up how a word is spelled", goal: [dictionary to user]}
      - {request: "Put the laptop up on the shelf", goal: [laptop to upper shelf], ambiguous: true}
      - {request: "Throw out that scrunched-up bit of paper", goal: [crumpled receipt to paper bin]}
      - {request: "Any marker will do, just bring me one", goal: [[black marker to user, green marker to user]]}
      - {request: "Take the charger over to the desk", goal: [phone charger to writing desk], ambiguous: true}
      - {request: "Go and wait by the printer", goal: [go to printer stand]}
      - {request: "Bring my glasses, then put the red folder on the desk", goal: [reading glasses to user, red folder to writing desk]}
      - {request: "Leave the folder next to the printer, would you?", goal: [blue folder to printer stand], ambiguous: true}
      - {request: "Pick up the laptop and just hold it for now", goal: [laptop in gripper]}
      - {request: "That marker has dried out, toss it", goal: [black marker to paper bin], ambiguous: true}
      - {request: "Could you move the book of maps to the writing desk?", goal: [road atlas to writing desk]}
      - {request: "First bin the receipt, and after that fetch me the laptop charger", goal: [crumpled receipt to paper bin, laptop charger to user]}
      - {request: "Get the reading glasses off the desk", goal: [reading glasses to user], ambiguous: true}
      - {request: "green marker on the lower shelf pls", goal: [green marker to lower shelf]}
  - places:
      user: []
      front workbench: [claw hammer, rubber mallet, tape measure, oily rag]
      back workbench: [flat screwdriver, phillips screwdriver, broken drill bit]
      tool rack: [small wrench, large wrench, hand saw]
      supply cabinet: [duct tape, masking tape, safety goggles]
      scrap bin: []
    examples:
      - {request: "Hand me the screwdriver", goal: [flat screwdriver to user], ambiguous: true}
      - {request: "I have to find out how long this plank is", goal: [tape measure to user]}
      - {request: "Hang the claw hammer on the tool rack.", goal: [claw hammer to tool rack]}
      - {request: "Lay the saw on the workbench", goal: [hand saw to back workbench], ambiguous: true}
      - {request: "Something to protect my eyes, please", goal: [safety goggles to user]}
      - {request: "need the philips screwdirver", goal: [phillips screwdriver to user]}
      - {request: "Got a roll of tape for me?", goal: [masking tape to user], ambiguous: true}
      - {request: "The snapped bit is useless, get rid of it", goal: [broken drill bit to scrap bin]}
      - {request: "Give me the bigger of the two wrenches", goal: [large wrench to user]}
      - {request: "Put the wrench away in the cabinet", goal: [large wrench to supply cabinet], ambiguous: true}
      - {request: "Put one of the wrenches on the back workbench, I don't care which", goal: [[small wrench to back workbench, large wrench to back workbench]]}
      - {request: "Chuck the oily rag and then bring me the mallet", goal: [oily rag to scrap bin, rubber mallet to user]}
      - {request: "Head over to the bench", goal: [go to back workbench], ambiguous: true}
      - {request: "This board needs cutting in half, fetch me the tool for it", goal: [hand saw to user]}
      - {request: "Grab the duct tape and keep hold of it", goal: [duct tape in gripper]}
      - {request: "Bring me the tool I borrowed from Dave", goal: [large wrench to user], ambiguous: true}
      - {request: "Masking tape to the front workbench, then go to the tool rack", goal: [masking tape to front workbench, go to tool rack]}
      - {request: "The screwdriver should go back on the rack", goal: [phillips screwdriver to tool rack], ambiguous: true}
      - {request: "Would you store the tape measure in the supply cabinet?", goal: [tape measure to supply cabinet]}
      - {request: "I've got a nail to pull out", goal: [claw hammer to user]}
  - places:
      user: []
      left nightstand: [alarm clock, mystery novel, used tissue]
      right nightstand: [poetry book, sleep mask, water bottle]
      wardrobe: [grey sweater, navy sweater, wool scarf, silk scarf]
      armchair: [blanket, travel guide]
      wastebasket: []
    examples:
      - {request: "I'm thirsty", goal: [water bottle to user]}
      - {request: "Fetch my favourite sweater", goal: [navy sweater to user], ambiguous: true}
      - {request: "Please drape the silk scarf over the armchair", goal: [silk scarf to armchair]}
      - {request: "Could I have the book?", goal: [poetry book to user], ambiguous: true}
      - {request: "It's too bright to nap, get me something to cover my eyes", goal: [sleep mask to user]}
      - {request: "put teh blankit in the wardobe", goal: [blanket to wardrobe]}
      - {request: "Set the travel guide on the nightstand", goal: [travel guide to right nightstand], ambiguous: true}
      - {request: "I'd like something to read. Surprise me.", goal: [[mystery novel to user, poetry book to user, travel guide to user]]}
      - {request: "That tissue can go in the trash", goal: [used tissue to wastebasket]}
      - {request: "I'm going out, bring the scarf", goal: [silk scarf to user], ambiguous: true}
      - {request: "Move the alarm clock to the other nightstand", goal: [alarm clock to right nightstand]}
      - {request: "I'll wear the dark blue jumper today", goal: [navy sweater to user]}
      - {request: "Lay the sweater out on the chair for tomorrow", goal: [navy sweater to armchair], ambiguous: true}
      - {request: "Give me the blanket, then put the poetry book on the left nightstand", goal: [blanket to user, poetry book to left nightstand]}
      - {request: "Where's my whodunit? Bring it here", goal: [mystery novel to user]}
      - {request: "Pick up the scarf", goal: [wool scarf in gripper], ambiguous: true}
      - {request: "Come over here to me", goal: [go to user]}
      - {request: "Put a sweater on the armchair, either is fine, and then bring me the water", goal: [[grey sweater to armchair, navy sweater to armchair], water bottle to user]}
      - {request: "Go stand by the bedside table", goal: [go to left nightstand], ambiguous: true}
      - {request: "The sleep mask goes in the closet", goal: [sleep mask to wardrobe]}
  - places:
      user: []
      potting table: [trowel, pruning shears, tomato seeds, basil seeds, sunflower seeds]
      north window: [fern, cactus]
      south window: [orchid, dead leaves]
      storage crate: [metal watering can, plastic watering can, gardening gloves]
      compost bin: []
    examples:
      - {request: "Those dead leaves should be composted", goal: [dead leaves to compost bin]}
      - {request: "Pass the seeds", goal: [basil seeds to user], ambiguous: true}
      - {request: "Move the prickly plant to the south window", goal: [cactus to south window]}
      - {request: "I don't want to get my hands dirty", goal: [gardening gloves to user]}
      - {request: "Let me have the watering can", goal: [metal watering can to user], ambiguous: true}
      - {request: "can i get the tomatoe seads", goal: [tomato seeds to user]}
      - {request: "Bring the plant to the potting table, it needs a new pot", goal: [cactus to potting table], ambiguous: true}
      - {request: "I need to snip off a few branches", goal: [pruning shears to user]}
      - {request: "Whichever watering can you like, bring it over", goal: [[metal watering can to user, plastic watering can to user]]}
      - {request: "Leave the plastic can by the window", goal: [plastic watering can to south window], ambiguous: true}
      - {request: "Stow the trowel in the crate", goal: [trowel to storage crate]}
      - {request: "Take the orchid to the north window and afterwards hand me the shears", goal: [orchid to north window, pruning shears to user]}
      - {request: "That packet of seeds is too old, throw it on the compost", goal: [basil seeds to compost bin], ambiguous: true}
      - {request: "Lift the fern for a moment, don't put it anywhere", goal: [fern in gripper]}
      - {request: "I'd like to sow a herb for pesto. Get me the right packet.", goal: [basil seeds to user]}
      - {request: "Move the cactus somewhere else, you know where", goal: [cactus to potting table], ambiguous: true}
      - {request: "Drive to the compost bin", goal: [go to compost bin]}
      - {request: "Gloves on the potting table, then the metal can to me", goal: [gardening gloves to potting table, metal watering can to user]}
      - {request: "Could you pack the seeds into the storage crate?", goal: [basil seeds to storage crate], ambiguous: true}
      - {request: "What I need now is the little shovel", goal: [trowel to user]}
  - places:
      user: []
      coffee table: [tv remote, speaker remote, empty can, candy wrapper]
      side table: [headphones, newspaper, car keys, house keys]
      sofa: [striped cushion, plain cushion]
      toy box: [teddy bear, plush rabbit, jigsaw puzzle]
      trash can: []
    examples:
      - {request: "I want to change the channel", goal: [tv remote to user]}
      - {request: "Where did the remote go? Bring it to me", goal: [speaker remote to user], ambiguous: true}
      - {request: "Sit the teddy bear on the sofa", goal: [teddy bear to sofa]}
      - {request: "Get me my keys", goal: [car keys to user], ambiguous: true}
      - {request: "hedphones plz", goal: [headphones to user]}
      - {request: "Set the jigsaw out on the table", goal: [jigsaw puzzle to coffee table], ambiguous: true}
      - {request: "My back hurts, get me a cushion, any one", goal: [[striped cushion to user, plain cushion to user]]}
      - {request: "I've finished that drink, so the can may be thrown away", goal: [empty can to trash can]}
      - {request: "Bring me the cuddly toy", goal: [teddy bear to user], ambiguous: true}
      - {request: "Let's see today's headlines", goal: [newspaper to user]}
      - {request: "Put the bunny on the coffee table", goal: [plush rabbit to coffee table]}
      - {request: "Throw away that piece of rubbish on the coffee table", goal: [empty can to trash can], ambiguous: true}
      - {request: "Bin the sweet wrapper, then fetch the keys for the car", goal: [candy wrapper to trash can, car keys to user]}
      - {request: "Hold the cushion with the stripes while I vacuum", goal: [striped cushion in gripper]}
      - {request: "The cushion can go in the toy box", goal: [plain cushion to toy box], ambiguous: true}
      - {request: "Kindly shift the speaker remote to the side table.", goal: [speaker remote to side table]}
      - {request: "Pop the remote on the couch", goal: [tv remote to sofa], ambiguous: true}
      - {request: "Put the newspaper on the couch and then go to the toy box", goal: [newspaper to sofa, go to toy box]}
      - {request: "I have to lock the front door", goal: [house keys to user]}
      - {request: "Put one of the soft toys on the sofa, your choice", goal: [[teddy bear to sofa, plush rabbit to sofa]]}
