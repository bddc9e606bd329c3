# Model-written and model-labelled.
version: 1
settings:
  # Joinery workshop
  - request: "Cut some boards for shelves"
    robot:
      - fact: "The robot has a single arm, whose gripper holds one item at a time."
        answers: ["Can it carry a plank and a clamp together?", "How many arms does the robot have?"]
        leaves: ["How wide does the robot's gripper open?"]
      - fact: "It lifts at most 12 kg."
        answers: ["Can the robot pick up a 20 kg beam?", "Is a 5 kg plank light enough for it?"]
        leaves: ["Can the robot lift a plank to a height of 2 m?"]
      - fact: "Its skills: fetch, measure, saw, sand and oil. It has no other skill."
        answers: ["Can the robot drill holes for the brackets?", "Is it able to smooth a rough edge with sandpaper?"]
        leaves: ["Can the robot saw through a board 8 cm thick?"]
      - fact: "It switches the saw off whenever a person comes within a metre."
        answers: ["What should happen if someone walks right up to the robot during a cut?"]
        leaves: ["How loud is the robot's saw?"]
      - fact: "It runs on small wheels and cannot use stairs."
        answers: ["Can it climb the steps to the loft?", "Does the robot walk or roll?"]
        leaves: ["How fast does the robot roll?"]
    domain:
      - fact: "Hardwood is stored on the north rack and softwood on the south rack."
        answers: ["Where is the oak kept?", "Which rack has the pine: north or south?"]
        leaves: ["Should the shelves be hardwood or softwood?", "How many boards are on the north rack?"]
      - fact: "Offcuts shorter than 30 cm go in the firewood crate; longer ones are put back in stock."
        answers: ["What should be done with a 10 cm leftover piece?", "Should a half-metre offcut be kept?"]
        leaves: ["Where is the firewood crate?", "What should be done with a leftover piece of glass?"]
      - fact: "The dust extractor must run during every cut."
        answers: ["Can extraction stay off for one quick cut?"]
        leaves: ["How often is the dust extractor emptied?", "Where is the switch for the dust extractor?"]
      - fact: "Shelves are cut at the left bench; the right bench is for gluing only."
        answers: ["Which bench: left or right?"]
        leaves: ["How long should the shelves be cut?", "How high is the left bench?"]
      - fact: "Linseed oil is left to dry for 24 hours."
        answers: ["How long does a coat of linseed oil need?", "Is linseed oil ready after three hours?"]
        leaves: ["Should linseed oil be applied?", "How long does a coat of wax need?"]
      - fact: "Blunt or chipped blades are reported to Marta, the foreman."
        answers: ["Who should be told about a dull saw?"]
        leaves: ["Where are the spare blades kept?", "Who should be told about a broken window?"]
    common: ["Should a board be measured before it is cut?", "Is it safe to touch a spinning blade?",
      "Does sawing make dust?", "Can a board be made longer by sawing it?", "How many centimetres are in a metre?",
      "Must the wood be held steady while it is sawn?", "Should a lit candle be left in the sawdust?",
      "Which tool measures length: a tape or a hammer?"]
    human: ["Which wood would you like?", "How many shelves do you need?", "How long should each board be?",
      "Should the corners be rounded?", "Should the boards be oiled?", "When do you need them?",
          "Where should I bring the shelves?",
      "Where are the brackets stored?", "How long is varnish left to dry?", "Do you prefer hardwood or softwood?",
      "Who is told when the glue runs out?",
      "How long does the robot's battery last?", "How high can its arm reach?",
      "Which one: oak, pine or birch?", "Which plank: wide or narrow?"]
    wishes:
      - request: "Cut four oak boards for shelves, no oil"
        settles: ["How many boards should be cut?", "Which wood should be used?", "Should the boards be oiled?"]
        leaves: ["How long should each board be?", "Where should the boards go afterwards?"]
      - request: "I need pine shelves, 80 cm each, brought to the van"
        settles: ["Which wood should be used?", "How long should each board be?", "Where should the boards go afterwards?"]
        leaves: ["How many boards should be cut?", "Should the boards be oiled?"]
      - request: "cut a board for a shelf, oil it and get me some brackets"
        settles: ["How many boards should be cut?", "Should the boards be oiled?"]
        leaves: ["How many brackets are needed?", "Which wood should be used?", "How long should each board be?"]

  # Parcel warehouse
  - request: "Pack an order for shipping"
    robot:
      - fact: "Mast height: 2.2 m. Nothing above that can be picked."
        answers: ["Can the robot take a carton from a rack 3 m up?", "Is a shelf at 1.5 m within reach?"]
        leaves: ["How fast does the robot raise its mast?"]
      - fact: "Gripper: suction cups, which hold smooth surfaces only and drop fabric or mesh."
        answers: ["Can it pick up a cloth sack?", "How does the robot grip things?"]
        leaves: ["Can its suction cups hold a smooth 15 kg box?"]
      - fact: "Sensors: a barcode scanner. It cannot read handwriting."
        answers: ["Can the robot understand a note scribbled in pen?", "Is it able to scan barcodes?"]
        leaves: ["Can the robot scan a barcode from two metres away?"]
      - fact: "Blocked route: it waits 30 seconds and then takes another aisle."
        answers: ["What should happen if a pallet is in its way?", "How long does it wait at an obstacle?"]
        leaves: ["How fast does it drive along an aisle?"]
      - fact: "Width: 90 cm."
        answers: ["Will the robot fit through a 70 cm gap?"]
        leaves: ["How long is the robot from front to back?"]
      - fact: "Charging: it returns to its dock by itself at 15 percent."
        answers: ["Does somebody have to take the robot to its charger?", "At what battery level does it go to recharge?"]
        leaves: ["How long does the robot stay on its dock?"]
    domain:
      - fact: "Glass and ceramics get two layers of bubble wrap."
        answers: ["How many layers go round a porcelain vase?", "What should wine glasses be wrapped in?"]
        leaves: ["Where is the bubble wrap kept?", "How many layers go round a laptop?"]
      - fact: "No parcel may weigh more than 25 kg."
        answers: ["May 32 kg of goods go in a single box?", "What is the weight limit for a parcel?"]
        leaves: ["Should the order go as one parcel or two?", "What is the weight limit for a pallet?"]
      - fact: "Outgoing orders are packed at the east table, and returns are opened at the west table."
        answers: ["Which table: east or west?"]
        leaves: ["Which table for stocktaking: east or west?", "Who is working at the east table today?"]
      - fact: "The last courier of the day leaves at 16:30."
        answers: ["Will a parcel finished at 6 pm go out the same day?", "When is the final collection?"]
        leaves: ["Which courier should take the parcel?", "At which door does the last courier collect?"]
      - fact: "Flat cartons are kept in aisle 9."
        answers: ["Where can I find an empty box?"]
        leaves: ["Should the carton be plain or branded?", "Where can I find a padded envelope?"]
      - fact: "Damaged stock is taken to the red cage and logged with the shift lead."
        answers: ["Where does a dented toaster go?", "Who needs to know about broken goods?"]
        leaves: ["How often is the red cage emptied?", "Where does unsold seasonal stock go?"]
    common: ["Should the goods go in before the box is sealed?", "Does a parcel need an address to be delivered?",
      "Should heavy boxes be stacked on delicate ones?", "Is it safe to stand under a raised forklift load?",
      "Does cardboard weaken when it is wet?", "What does a 'fragile' sticker mean?",
      "Must the box be bigger than the item inside it?", "Should the address label be hidden inside the box?"]
    human: ["Which order do you mean?", "Should it go express?", "Should a gift note be included?", "How many items go in it?",
      "What address is it going to?", "Should the parcel be insured?", "Which courier do you prefer?",
      "Where is the packing tape kept?", "When does the first courier arrive?", "How many layers of wrap do books get?",
      "What is the greatest length allowed for a parcel?",
      "What is the robot's top speed?", "How many kilos can the robot lift?",
      "Which mug: white or green?", "Which one: lamp, kettle or clock?"]
    wishes:
      - request: "Pack 6 mugs and some plates for the Leeds shop"
        settles: ["How many mugs should be packed?", "Where is the parcel going?"]
        leaves: ["How many plates should be packed?", "Should it go express?", "Should a gift note be included?"]
      - request: "Box up the mugs and send them express, without a gift note"
        settles: ["Should it go express?", "Should a gift note be included?"]
        leaves: ["How many mugs should be packed?", "Where is the parcel going?"]
      - request: "ship one mug and two plates by standard post"
        settles: ["How many mugs should be packed?", "How many plates should be packed?", "Should it go express?"]
        leaves: ["Where is the parcel going?", "Should the parcel be insured?"]

  # Biology laboratory
  - request: "Prepare my samples"
    robot:
      - fact: "I pipette volumes from 5 to 1000 microlitres."
        answers: ["Can the robot dispense just 1 microlitre?", "What is the largest volume it pipettes in one go?"]
        leaves: ["What volume should the robot pipette into each tube?"]
      - fact: "I am bolted to the bench and cannot travel."
        answers: ["Can it fetch a bottle from the room next door?"]
        leaves: ["How much room does the robot take up on the bench?"]
      - fact: "I can open screw caps, but not snap lids or glass ampoules."
        answers: ["Can the robot unscrew a tube?", "Is it able to open an ampoule?"]
        leaves: ["How long does it take to open a screw cap?"]
      - fact: "I take a fresh tip for every sample and record each transfer in a log."
        answers: ["Should the robot keep the same tip for the next sample?", "Does it keep track of what it has pipetted?"]
        leaves: ["How many tips does the robot hold?"]
      - fact: "I have no way to sense temperature."
        answers: ["Can the robot tell whether a tube feels warm?"]
        leaves: ["Can the robot sense the liquid level in a tube?"]
    domain:
      - fact: "Enzymes live in freezer B."
        answers: ["Where is the polymerase kept?", "Which freezer holds the enzymes: A or B?"]
        leaves: ["Should an enzyme be added to the samples?", "How cold is freezer B?"]
      - fact: "Blood is spun for ten minutes."
        answers: ["How long does blood stay in the centrifuge?", "Is a three-minute spin enough for blood?"]
        leaves: ["At what speed is blood spun here?", "How long does urine stay in the centrifuge?"]
      - fact: "Every tube is labelled with the date and its owner's initials."
        answers: ["What must be written on a tube?", "May the date be left off a label?"]
        leaves: ["What colour of label would you like on the tubes?", "What must be written on a waste drum?"]
      - fact: "Used tips go in the yellow bin and clean wrappers in the black bin."
        answers: ["Which bin for a dirty tip: yellow or black?"]
        leaves: ["Where are the unused tips kept?", "Which bin for dirty gloves: yellow or black?"]
      - fact: "Spills larger than 50 ml are reported to Dr Osei."
        answers: ["Must half a litre on the floor be reported?", "Who is told about a big spill?"]
        leaves: ["Where is the spill kit?", "Who is told about a faulty centrifuge?"]
      - fact: "Opened buffer is discarded after 30 days."
        answers: ["Can buffer opened two months ago be used?"]
        leaves: ["Which buffer should be used?", "Can ethanol opened two months ago be used?"]
      - fact: "The incubator is kept at 34 degrees and nobody may change it."
        answers: ["How warm is the incubator?", "May the incubator be turned up to 40?"]
        leaves: ["How long should the samples stay in the incubator?", "How warm is the water bath?"]
    common: ["Is it safe to taste an unknown liquid?", "Must a tube be opened before liquid is added?",
      "Does ice melt at room temperature?", "Should a cracked tube be used?", "How many millilitres make a litre?",
      "Will an open tube spill if it is turned over?", "Does adding water make a solution more concentrated?",
      "Should lunch be stored among blood samples?"]
    human: ["Which samples are yours?", "How many tubes do you need?", "How much should they be diluted?",
      "Should dye be added?", "What volume should each tube hold?", "When does your experiment start?",
          "Do you want duplicates?",
      "Where are the antibodies kept?", "How long is saliva spun?", "Which enzyme do you want to use?",
      "Who is told when the incubator breaks?",
      "How many tubes can the robot fill in an hour?", "When was the robot last calibrated?",
      "Which rack: front or back?", "Which one: blood, saliva or urine?"]
    wishes:
      - request: "Prepare twelve tubes of the saliva sample, no dye"
        settles: ["How many tubes are needed?", "Which sample should be used?", "Should dye be added?"]
        leaves: ["How long should they incubate?", "Where should the finished tubes go?"]
      - request: "Add dye to my tubes, incubate for 45 min, then put them on ice"
        settles: ["Should dye be added?", "How long should they incubate?", "Where should the finished tubes go?"]
        leaves: ["How many tubes are needed?", "How much dye goes in each?"]
      - request: "set up 3 slides and some tubes from the blood sample"
        settles: ["How many slides are needed?", "Which sample should be used?"]
        leaves: ["How many tubes are needed?", "Should dye be added?"]

  # Print shop
  - request: "Print some flyers"
    robot:
      - fact: "Inky can load paper, start jobs, fold and stack. Those are its only skills."
        answers: ["Can the robot laminate a sheet?", "Does it know how to refill the paper tray?"]
        leaves: ["How many sheets can Inky fold in a minute?"]
      - fact: "Inky's camera sees only in black and white."
        answers: ["Can the robot check that the logo is the right shade of red?"]
        leaves: ["Can Inky's camera make out very small print?"]
      - fact: "Inky carries up to 500 sheets per trip, in sizes no larger than A3."
        answers: ["Can it move 800 sheets at once?", "Can the robot carry an A1 poster?"]
        leaves: ["How long does Inky take to bring 500 sheets?"]
      - fact: "When a printer jams, Inky pauses the job and sounds a chime; it never reaches inside."
        answers: ["Should the robot pull out a stuck sheet itself?", "How does it signal a jam?"]
        leaves: ["Can the volume of Inky's chime be turned down?"]
      - fact: "Inky understands spoken English and Polish, and no other language."
        answers: ["Can I give the robot instructions in French?", "Which languages does it know?"]
        leaves: ["Should the flyers be in English or Polish?"]
    domain:
      - fact: "Flyers and leaflets run on the front printer; the back printer is for banners."
        answers: ["Which printer: front or back?"]
        leaves: ["Which printer for business cards: front or back?", "How many flyers should be run on the front printer?"]
      - fact: "Runs of more than 200 copies need a signed proof; smaller runs do not."
        answers: ["Is sign-off required for 1000 copies?", "Do fifty flyers need a proof?"]
        leaves: ["Should the run be 100 copies or 300?", "What does a proof cost?"]
      - fact: "Glossy stock is in drawer 4."
        answers: ["Where is the shiny paper?"]
        leaves: ["Should the flyers be on glossy stock or matt?", "Where is the recycled paper?"]
      - fact: "Glossy prints rest for 20 minutes before trimming."
        answers: ["Can a glossy sheet be cut straight off the printer?", "How long must glossy prints sit?"]
        leaves: ["What size should the glossy prints be trimmed to?", "How long must canvas prints sit?"]
      - fact: "Misprints showing personal details are shredded."
        answers: ["What happens to a spoiled page with someone's home address on it?"]
        leaves: ["Where is the shredder for misprints?", "What happens to a spoiled vinyl banner with only a logo on it?"]
      - fact: "Toner is ordered by Devi on Mondays."
        answers: ["Who buys new cartridges?", "On which day is toner ordered?"]
        leaves: ["On which day is paper ordered?", "Where is the spare toner kept?"]
    common: ["Does a printer need paper to print?", "Should the wrapper come off before paper is loaded?",
      "Can wet ink smudge?", "Is it safe to put fingers under a guillotine blade?", "Which is bigger, A3 or A4?",
      "Should soaked paper be fed into a printer?", "Is black text readable on an equally black background?",
      "How many sides does a sheet of paper have?"]
    human: ["How many copies would you like?", "Should they be in colour?", "What size should the flyers be?",
      "Should both sides be printed?", "Which file is your design?", "When will you collect them?", "What is your budget?",
      "Where is the card stock?", "How long do banners rest before trimming?", "Would you like glossy stock?",
      "Who orders the envelopes?",
      "How much does Inky weigh?", "Can the robot climb a step?",
      "Which paper: cream, white or yellow?", "Which design: old or new?"]
    wishes:
      - request: "150 A5 flyers in colour please"
        settles: ["How many flyers should be printed?", "What size should they be?", "Colour or black and white?"]
        leaves: ["Should they be folded?", "When are they needed?"]
      - request: "Print flyers and two posters by Friday, no folding"
        settles: ["How many posters should be printed?", "When are they needed?", "Should they be folded?"]
        leaves: ["How many flyers should be printed?", "Colour or black and white?"]
      - request: "just one flyer in black and white, and some posters"
        settles: ["How many flyers should be printed?", "Colour or black and white?"]
        leaves: ["How many posters should be printed?", "What size should they be?", "When are they needed?"]

  # Market garden
  - request: "Pick some vegetables"
    robot:
      - fact: "This tracked rover copes with mud and with slopes of up to 15 degrees."
        answers: ["Can the robot go up a 30 degree bank?", "Can it cross a muddy field?"]
        leaves: ["Can the robot cross a ditch 40 cm wide?"]
      - fact: "The rover has shears but no digging tool, so it harvests only what grows above ground."
        answers: ["Can the robot harvest potatoes?", "What does it cut stems with?"]
        leaves: ["Can its shears cut a stem 3 cm thick?"]
      - fact: "Its bed takes three crates."
        answers: ["Can it haul five crates in one trip?", "How many crates fit on the robot?"]
        leaves: ["How many kilos can the robot's bed carry?"]
      - fact: "As soon as rain starts, the rover drives back to the barn."
        answers: ["Should the robot keep working through a shower?", "Where does it go in wet weather?"]
        leaves: ["Does the robot keep working in a strong wind?"]
      - fact: "It has no lamps and works only by daylight."
        answers: ["Can the robot do the picking after dark?"]
        leaves: ["How many hours of picking does its battery allow?"]
      - fact: "It judges ripeness with a colour camera."
        answers: ["How does the robot know that a tomato is ready?"]
        leaves: ["How does the robot know how heavy a tomato is?"]
    domain:
      - fact: "Tomatoes and peppers grow in tunnel 2."
        answers: ["Where are the cherry tomatoes growing?"]
        leaves: ["Should tomatoes be included?", "Where are the aubergines growing?"]
      - fact: "Courgettes are cut once they reach 15 cm, never earlier."
        answers: ["Is an 8 cm courgette ready to pick here?", "At what length are courgettes harvested?"]
        leaves: ["How many courgettes should be cut?", "At what length are runner beans harvested?"]
      - fact: "Vegetables go in green crates and fruit in blue ones."
        answers: ["Which crate: green or blue?", "What colour of crate is used for plums?"]
        leaves: ["Where should the full crate of vegetables be delivered?", "What colour of crate is used for cut flowers?"]
      - fact: "A bed with an orange flag has been sprayed and is closed for seven days."
        answers: ["What does an orange flag mean?", "Can I pick from a bed sprayed two days ago?"]
        leaves: ["What does a white flag mean?", "What was the flagged bed sprayed with?"]
      - fact: "Leafy crops must reach the cold store within half an hour of cutting."
        answers: ["May the spinach wait in the field for two hours?", "How soon must lettuce be chilled?"]
        leaves: ["Which leafy crops would you like?", "How cold is the cold store?"]
      - fact: "Any sign of pests is reported to Owen."
        answers: ["Who should hear about aphids on the beans?"]
        leaves: ["Who should hear about a leaking hose?", "What is used against aphids in this garden?"]
    common: ["Should rotten vegetables be packed with the good ones?", "Do tomatoes bruise when thrown?",
      "Do carrots grow on trees?", "Should the robot drive over seedlings?", "Do plants need water to live?",
      "Must a gate be opened before driving through?", "Is it safe to eat an unidentified wild mushroom?",
      "Which part of a lettuce goes in a salad?"]
    human: ["Which vegetables do you want?", "How many kilos should be picked?", "Should herbs be included?",
      "Should the beans be tied in bundles?", "Who are they for?", "What time do you need them?",
          "Is there anything you can't eat?",
      "Where do the cucumbers grow?", "At what length is okra cut here?", "Do you want tomatoes or peppers?",
      "Who is told about a broken fence?",
      "How far can the rover go on one charge?", "How wide is the robot?",
      "Which one: kale, chard or beans?", "Where: kitchen, stall or truck?"]
    wishes:
      - request: "Pick a cabbage and some peppers for the farmhouse kitchen"
        settles: ["How many cabbages should be picked?", "Where should the vegetables be taken?"]
        leaves: ["How many peppers should be picked?", "Which colour of pepper?"]
      - request: "get 10 red peppers and cabbages too, no herbs"
        settles: ["How many peppers should be picked?", "Which colour of pepper?", "Should herbs be included?"]
        leaves: ["How many cabbages should be picked?", "Where should the vegetables be taken?"]
      - request: "Spend an hour picking yellow peppers and take them to the stall"
        settles: ["How long should the picking go on?", "Which colour of pepper?", "Where should the vegetables be taken?"]
        leaves: ["Should herbs be included?", "Should the peppers be bagged?"]

  # Furniture factory
  - request: "Assemble some chairs"
    robot:
      - fact: "The cell robot has two arms that work independently."
        answers: ["Can it hold a leg with one hand while fastening with the other?"]
        leaves: ["Can its arms reach a part 1.5 m away?"]
      - fact: "Its driver tightens to a maximum of 20 Nm."
        answers: ["Can the robot do up a bolt to 35 Nm?", "Is 8 Nm within its range?"]
        leaves: ["How fast does its driver spin?"]
      - fact: "Supported operations are pick, place, screw and inspect; welding and painting are not supported."
        answers: ["Can the robot spray the frame blue?", "Can it weld a cracked joint?"]
        leaves: ["How long does the robot take to inspect a chair?"]
      - fact: "A dropped part is left on the floor and a new one is taken."
        answers: ["What should the robot do if a screw slips from its grip?", "Should it pick up a washer it has let fall?"]
        leaves: ["How often does the robot drop a part?"]
      - fact: "Changing a tool takes it 40 seconds."
        answers: ["Can it swap tools in under a minute?"]
        leaves: ["How many tools does the robot have?"]
    domain:
      - fact: "Each seat is fixed with six M6 bolts."
        answers: ["How many bolts hold a seat?", "Which bolt for the seat: M6 or M8?"]
        leaves: ["Should the seat bolts be black or silver?", "How many bolts hold an armrest?"]
      - fact: "Seating is built on line 1 and tables on line 2."
        answers: ["Which line: 1 or 2?"]
        leaves: ["Which line builds wardrobes: 1 or 2?", "How many chairs should be built on line 1?"]
      - fact: "All fasteners are in the grey carousel."
        answers: ["Where are the nuts and screws?"]
        leaves: ["Should spare screws be packed with the chairs?", "How many bolts are left in the carousel?"]
      - fact: "Parts with scratches longer than 5 mm are rejected; shorter marks pass."
        answers: ["Can a leg with a 2 cm scratch be used?", "Is a 1 mm mark acceptable?"]
        leaves: ["Where do the rejected parts go?", "Is a 2 mm dent acceptable?"]
      - fact: "Finished chairs are stacked no more than four high."
        answers: ["May six chairs go in one pile?", "How high can chairs be stacked?"]
        leaves: ["Where should the finished chairs be sent?", "How high can stools be stacked?"]
      - fact: "Only the line supervisor may restart after an emergency stop."
        answers: ["Who gets the line going again after the red button is hit?"]
        leaves: ["Where is the nearest emergency stop?", "Who may approve overtime on the line?"]
      - fact: "The day shift ends at 14:00."
        answers: ["When does the day crew finish?"]
        leaves: ["When does the day crew take its break?", "Do you want the chairs before the day shift ends?"]
    common: ["Should all the legs of a chair touch the floor?", "Is it safe to sit on a chair with loose bolts?",
      "Must the holes line up before a bolt goes through?", "Which way is an ordinary screw tightened?",
      "Should a chair be boxed up before its parts are unpacked?", "Is steel heavier than foam of the same size?",
      "Can overtightening damage a screw?", "Is it safe to reach into running machinery?"]
    human: ["How many chairs do you want?", "Which model is it?", "Should armrests be fitted?",
          "What colour should the seats be?",
      "Should felt pads be added?", "Which customer are they for?", "By when must the batch be ready?",
      "How many bolts hold a backrest?", "Where are the cushions?", "How high are tables stacked?",
          "When does the night shift end?",
      "How heavy a part can the robot lift?", "How much power does it draw?",
      "Which frame: chrome or black?", "Which object or place do you mean?"]
    wishes:
      - request: "Build 20 chairs without armrests"
        settles: ["How many chairs should be built?", "Should armrests be fitted?"]
        leaves: ["What colour should the seats be?", "Where should the chairs be sent?"]
      - request: "Put together grey-seated chairs with armrests and send them to bay 5"
        settles: ["What colour should the seats be?", "Should armrests be fitted?", "Where should the chairs be sent?"]
        leaves: ["How many chairs should be built?", "Should felt pads be added?"]
      - request: "we need eight stools and a few chairs in the showroom"
        settles: ["How many stools should be built?", "Where should the chairs be sent?"]
        leaves: ["How many chairs should be built?", "Should armrests be fitted?"]

  # Bicycle repair workshop
  - request: "Service my bike"
    robot:
      - fact: "Can: inflate tyres, oil chains, adjust saddles, fit accessories. Cannot: anything else."
        answers: ["Can the robot straighten a buckled wheel?", "Is it able to mount a bell?"]
        leaves: ["How long does the robot take to oil a chain?"]
      - fact: "Built-in pump goes up to 6 bar."
        answers: ["Can it inflate a racing tyre to 8 bar?", "What is the highest pressure the robot can deliver?"]
        leaves: ["Does the robot's pump fit Presta valves?"]
      - fact: "Not waterproof; must stay away from spray."
        answers: ["Can the robot stand next to a bike that is being hosed down?"]
        leaves: ["Is the robot dustproof?"]
      - fact: "No microphone. Takes orders through its touchscreen."
        answers: ["Can it listen for a squeak?", "How do I give the robot a command?"]
        leaves: ["Can I work its touchscreen with gloves on?"]
      - fact: "Gives up on a seized bolt after two tries and calls a mechanic."
        answers: ["What should happen if a bolt won't turn?", "Should the robot try a stuck bolt a third time?"]
        leaves: ["How much torque can the robot put on a bolt?"]
    domain:
      - fact: "Brake pads thinner than 2 mm are replaced."
        answers: ["Do pads worn to 1 mm need changing?", "At what thickness are brake pads swapped?"]
        leaves: ["Which brand of brake pads should be fitted?", "At what thickness are brake discs swapped?"]
      - fact: "Inner tubes hang on the pegboard behind the till."
        answers: ["Where do I get a spare tube?"]
        leaves: ["Would you like a spare inner tube to take home?", "Where do I get a spare gear cable?"]
      - fact: "Servicing is done on the window stand; the door stand is reserved for new builds."
        answers: ["Which stand: window or door?"]
        leaves: ["Can the window stand hold a 30 kg bike?", "When should the servicing be finished?"]
      - fact: "Extra work costing over 40 euros needs a phone call to the owner first."
        answers: ["Must the customer be rung about an unplanned 90 euro repair?"]
        leaves: ["What is the owner's phone number?", "Does the customer want any extra work done?"]
      - fact: "Degreaser stays on a chain for five minutes."
        answers: ["How long should the chain soak?"]
        leaves: ["Should the chain be oiled or waxed after degreasing?", "Where is the degreaser kept?"]
      - fact: "Worn-out rubber parts go in the cage in the yard."
        answers: ["Where should a bald tyre be thrown?", "Do ruined inner tubes go in the indoor bin?"]
        leaves: ["Where should a bent rim be thrown?", "How often is the cage in the yard emptied?"]
    common: ["Should oil be put on the brake pads?", "Is it safe to ride with no working brakes?",
      "Does a punctured tube lose air?", "Must the valve cap come off before pumping?", "How many wheels does a bicycle have?",
      "Can a tyre burst from too much air?", "Should the wheels be fastened before the bike is ridden?",
      "Is it safe to put fingers in spinning spokes?"]
    human: ["Which bike is yours?", "How high should the saddle be?", "Should mudguards be fitted?", "Should a basket be added?",
      "Which brand of tyre do you like?", "When are you picking it up?", "Do you ride mostly on roads or trails?",
      "Where do the spare chains hang?", "How long does polish stay on a frame?", "Where do old batteries go in this shop?",
      "Do you want the cheap or the premium brake pads?",
      "How long does the robot take to charge?", "Can it lift a 25 kg e-bike?",
      "Which grips: black or brown?", "Which wheel: front or rear?"]
    wishes:
      - request: "Service the red tourer and fit a bottle cage, no mudguards"
        settles: ["Which bike should be serviced?", "How many bottle cages should be fitted?", "Should mudguards be fitted?"]
        leaves: ["When should it be ready?", "Should the saddle be raised?"]
      - request: "service my bike by 5pm, add 2 lights and bottle cages"
        settles: ["When should it be ready?", "How many lights should be fitted?"]
        leaves: ["How many bottle cages should be fitted?", "Should mudguards be fitted?"]
      - request: "Put lights and mudguards on the folding bike, leave the saddle as it is"
        settles: ["Should mudguards be fitted?", "Should the saddle be raised?"]
        leaves: ["How many lights should be fitted?", "When should it be ready?"]

  # Livestock farm
  - request: "Feed the animals"
    robot:
      - fact: "The feeder cart's hopper holds 60 kg, and it weighs out portions to the nearest 100 g."
        answers: ["Can the robot take 100 kg of grain in one load?", "How precisely does it measure feed?"]
        leaves: ["How long does the robot take to empty its hopper?"]
      - fact: "It opens electric gates by radio but has no hand for latches."
        answers: ["Can the robot undo a bolted gate?", "How does it get through a powered gate?"]
        leaves: ["From how far away can it open an electric gate?"]
      - fact: "It halts and waits silently when an animal is in its path."
        answers: ["Should the robot honk at a goat that is in the way?", "What does it do if a hen steps in front of it?"]
        leaves: ["From what distance does the robot notice an animal?"]
      - fact: "It drives on concrete and gravel only."
        answers: ["Can it cross the grass paddock?", "Can the robot use a gravel track?"]
        leaves: ["How fast does it drive on gravel?"]
      - fact: "It identifies animals by their electronic ear tags and in no other way."
        answers: ["Can the robot recognise a calf that has lost its tag?"]
        leaves: ["Can the robot read an ear tag from three metres away?"]
      - fact: "One charge lasts five hours."
        answers: ["Can it work eight hours without recharging?"]
        leaves: ["How long does a full charge take?"]
    domain:
      - fact: "Poultry are given pellets from silo 3."
        answers: ["Which silo has the ducks' food?", "What do the hens get on this farm?"]
        leaves: ["How many grams of pellets does each hen get?", "Which silo has the sheep's food?"]
      - fact: "Each goat gets 400 g of concentrate per meal."
        answers: ["How much concentrate do two goats get at a meal?"]
        leaves: ["Should the goats be fed first or last today?", "How much concentrate does a pony get at a meal?"]
      - fact: "Kitchen scraps are never fed to any animal here."
        answers: ["May the pigs have leftover sandwiches?"]
        leaves: ["Where do the kitchen scraps go on this farm?", "May the pigs have windfall apples from the orchard?"]
      - fact: "An animal that refuses its food is reported to Hanna."
        answers: ["Who should know if a ewe isn't eating?"]
        leaves: ["Who should know if a water pipe bursts?", "Has any animal refused its food today?"]
      - fact: "Feed comes in through the side gate; the main gate is for visitors."
        answers: ["Which gate: side or main?"]
        leaves: ["Which gate for the milk tanker: side or main?", "What time is the side gate locked?"]
      - fact: "Beet pulp soaks for twelve hours before use."
        answers: ["Is beet pulp ready after one hour in water?", "How long does the beet pulp need?"]
        leaves: ["Should beet pulp be given today?", "How long does linseed soak here?"]
      - fact: "Troughs are scrubbed every Saturday."
        answers: ["How often are the troughs cleaned?"]
        leaves: ["How often are the stables cleaned?", "What are the troughs scrubbed with here?"]
    common: ["Do animals need drinking water?", "Should mouldy feed be served?", "Must a sack be opened before it is poured?",
      "Is it safe to smoke in a hay barn?", "Do sheep eat grass?", "Can goats escape through an open gate?",
      "Should plastic twine be left in the feed?", "Which animal lays eggs: a hen or a goat?"]
    human: ["Which animals do you mean?", "Have you fed any of them already?", "Should treats be given today?",
      "Should vitamins be mixed in?", "Which pen should be done first?", "What time would you like me to start?",
      "Do you want a message when it's done?",
      "Which silo has the pigs' feed?", "How much concentrate does each cow get?", "How long does barley soak here?",
      "On which day is the henhouse scrubbed?",
      "How fast does the cart drive?", "How loud is the robot?",
      "Which one: ponies, pigs or sheep?", "Which bucket: red or black?"]
    wishes:
      - request: "Give the ponies three carrots and some apples at noon"
        settles: ["Which animals should be fed?", "How many carrots should be given?", "When should they be fed?"]
        leaves: ["How many apples should be given?", "Should vitamins be mixed in?"]
      - request: "Feed the donkey an apple and carrots, without vitamins"
        settles: ["Which animals should be fed?", "How many apples should be given?", "Should vitamins be mixed in?"]
        leaves: ["How many carrots should be given?", "When should they be fed?"]
      - request: "do the feeding at 7am and add the vitamins"
        settles: ["When should they be fed?", "Should vitamins be mixed in?"]
        leaves: ["Which animals should be fed?", "Should treats be given today?"]
