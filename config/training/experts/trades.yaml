# Model-written and model-labelled.
version: 1
settings:
  # Joinery workshop
  - request: "Cut some boards for shelves"
    robot:
      - fact: "The robot has a single arm, whose gripper holds one item at a time."
        answers: ["Can it carry a plank and a clamp together?", "How many arms does the robot have?"]
      - fact: "It lifts at most 12 kg."
        answers: ["Can the robot pick up a 20 kg beam?", "Is a 5 kg plank light enough for it?"]
      - fact: "Its skills: fetch, measure, saw, sand and oil. It has no other skill."
        answers: ["Can the robot drill holes for the brackets?", "Is it able to smooth a rough edge with sandpaper?"]
      - fact: "It switches the saw off whenever a person comes within a metre."
        answers: ["What should happen if someone walks right up to the robot during a cut?"]
      - fact: "It runs on small wheels and cannot use stairs."
        answers: ["Can it climb the steps to the loft?", "Does the robot walk or roll?"]
    domain:
      - fact: "Hardwood is stored on the north rack and softwood on the south rack."
        answers: ["Where is the oak kept?", "Which rack has the pine: north or south?"]
      - fact: "Offcuts shorter than 30 cm go in the firewood crate; longer ones are put back in stock."
        answers: ["What should be done with a 10 cm leftover piece?", "Should a half-metre offcut be kept?"]
      - fact: "The dust extractor must run during every cut."
        answers: ["Can extraction stay off for one quick cut?"]
      - fact: "Shelves are cut at the left bench; the right bench is for gluing only."
        answers: ["Which bench: left or right?"]
      - fact: "Linseed oil is left to dry for 24 hours."
        answers: ["How long does a coat of linseed oil need?", "Is linseed oil ready after three hours?"]
      - fact: "Blunt or chipped blades are reported to Marta, the foreman."
        answers: ["Who should be told about a dull saw?"]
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
      - fact: "Gripper: suction cups, which hold smooth surfaces only and drop fabric or mesh."
        answers: ["Can it pick up a cloth sack?", "How does the robot grip things?"]
      - fact: "Sensors: a barcode scanner. It cannot read handwriting."
        answers: ["Can the robot understand a note scribbled in pen?", "Is it able to scan barcodes?"]
      - fact: "Blocked route: it waits 30 seconds and then takes another aisle."
        answers: ["What should happen if a pallet is in its way?", "How long does it wait at an obstacle?"]
      - fact: "Width: 90 cm."
        answers: ["Will the robot fit through a 70 cm gap?"]
      - fact: "Charging: it returns to its dock by itself at 15 percent."
        answers: ["Does somebody have to take the robot to its charger?", "At what battery level does it go to recharge?"]
    domain:
      - fact: "Glass and ceramics get two layers of bubble wrap."
        answers: ["How many layers go round a porcelain vase?", "What should wine glasses be wrapped in?"]
      - fact: "No parcel may weigh more than 25 kg."
        answers: ["May 32 kg of goods go in a single box?", "What is the weight limit for a parcel?"]
      - fact: "Outgoing orders are packed at the east table, and returns are opened at the west table."
        answers: ["Which table: east or west?"]
      - fact: "The last courier of the day leaves at 16:30."
        answers: ["Will a parcel finished at 6 pm go out the same day?", "When is the final collection?"]
      - fact: "Flat cartons are kept in aisle 9."
        answers: ["Where can I find an empty box?"]
      - fact: "Damaged stock is taken to the red cage and logged with the shift lead."
        answers: ["Where does a dented toaster go?", "Who needs to know about broken goods?"]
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
      - fact: "I am bolted to the bench and cannot travel."
        answers: ["Can it fetch a bottle from the room next door?"]
      - fact: "I can open screw caps, but not snap lids or glass ampoules."
        answers: ["Can the robot unscrew a tube?", "Is it able to open an ampoule?"]
      - fact: "I take a fresh tip for every sample and record each transfer in a log."
        answers: ["Should the robot keep the same tip for the next sample?", "Does it keep track of what it has pipetted?"]
      - fact: "I have no way to sense temperature."
        answers: ["Can the robot tell whether a tube feels warm?"]
    domain:
      - fact: "Enzymes live in freezer B."
        answers: ["Where is the polymerase kept?", "Which freezer holds the enzymes: A or B?"]
      - fact: "Blood is spun for ten minutes."
        answers: ["How long does blood stay in the centrifuge?", "Is a three-minute spin enough for blood?"]
      - fact: "Every tube is labelled with the date and its owner's initials."
        answers: ["What must be written on a tube?", "May the date be left off a label?"]
      - fact: "Used tips go in the yellow bin and clean wrappers in the black bin."
        answers: ["Which bin for a dirty tip: yellow or black?"]
      - fact: "Spills larger than 50 ml are reported to Dr Osei."
        answers: ["Must half a litre on the floor be reported?", "Who is told about a big spill?"]
      - fact: "Opened buffer is discarded after 30 days."
        answers: ["Can buffer opened two months ago be used?"]
      - fact: "The incubator is kept at 34 degrees and nobody may change it."
        answers: ["How warm is the incubator?", "May the incubator be turned up to 40?"]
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
      - fact: "Inky's camera sees only in black and white."
        answers: ["Can the robot check that the logo is the right shade of red?"]
      - fact: "Inky carries up to 500 sheets per trip, in sizes no larger than A3."
        answers: ["Can it move 800 sheets at once?", "Can the robot carry an A1 poster?"]
      - fact: "When a printer jams, Inky pauses the job and sounds a chime; it never reaches inside."
        answers: ["Should the robot pull out a stuck sheet itself?", "How does it signal a jam?"]
      - fact: "Inky understands spoken English and Polish, and no other language."
        answers: ["Can I give the robot instructions in French?", "Which languages does it know?"]
    domain:
      - fact: "Flyers and leaflets run on the front printer; the back printer is for banners."
        answers: ["Which printer: front or back?"]
      - fact: "Runs of more than 200 copies need a signed proof; smaller runs do not."
        answers: ["Is sign-off required for 1000 copies?", "Do fifty flyers need a proof?"]
      - fact: "Glossy stock is in drawer 4."
        answers: ["Where is the shiny paper?"]
      - fact: "Glossy prints rest for 20 minutes before trimming."
        answers: ["Can a glossy sheet be cut straight off the printer?", "How long must glossy prints sit?"]
      - fact: "Misprints showing personal details are shredded."
        answers: ["What happens to a spoiled page with someone's home address on it?"]
      - fact: "Toner is ordered by Devi on Mondays."
        answers: ["Who buys new cartridges?", "On which day is toner ordered?"]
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
      - fact: "The rover has shears but no digging tool, so it harvests only what grows above ground."
        answers: ["Can the robot harvest potatoes?", "What does it cut stems with?"]
      - fact: "Its bed takes three crates."
        answers: ["Can it haul five crates in one trip?", "How many crates fit on the robot?"]
      - fact: "As soon as rain starts, the rover drives back to the barn."
        answers: ["Should the robot keep working through a shower?", "Where does it go in wet weather?"]
      - fact: "It has no lamps and works only by daylight."
        answers: ["Can the robot do the picking after dark?"]
      - fact: "It judges ripeness with a colour camera."
        answers: ["How does the robot know that a tomato is ready?"]
    domain:
      - fact: "Tomatoes and peppers grow in tunnel 2."
        answers: ["Where are the cherry tomatoes growing?"]
      - fact: "Courgettes are cut once they reach 15 cm, never earlier."
        answers: ["Is an 8 cm courgette ready to pick here?", "At what length are courgettes harvested?"]
      - fact: "Vegetables go in green crates and fruit in blue ones."
        answers: ["Which crate: green or blue?", "What colour of crate is used for plums?"]
      - fact: "A bed with an orange flag has been sprayed and is closed for seven days."
        answers: ["What does an orange flag mean?", "Can I pick from a bed sprayed two days ago?"]
      - fact: "Leafy crops must reach the cold store within half an hour of cutting."
        answers: ["May the spinach wait in the field for two hours?", "How soon must lettuce be chilled?"]
      - fact: "Any sign of pests is reported to Owen."
        answers: ["Who should hear about aphids on the beans?"]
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
      - fact: "Its driver tightens to a maximum of 20 Nm."
        answers: ["Can the robot do up a bolt to 35 Nm?", "Is 8 Nm within its range?"]
      - fact: "Supported operations are pick, place, screw and inspect; welding and painting are not supported."
        answers: ["Can the robot spray the frame blue?", "Can it weld a cracked joint?"]
      - fact: "A dropped part is left on the floor and a new one is taken."
        answers: ["What should the robot do if a screw slips from its grip?", "Should it pick up a washer it has let fall?"]
      - fact: "Changing a tool takes it 40 seconds."
        answers: ["Can it swap tools in under a minute?"]
    domain:
      - fact: "Each seat is fixed with six M6 bolts."
        answers: ["How many bolts hold a seat?", "Which bolt for the seat: M6 or M8?"]
      - fact: "Seating is built on line 1 and tables on line 2."
        answers: ["Which line: 1 or 2?"]
      - fact: "All fasteners are in the grey carousel."
        answers: ["Where are the nuts and screws?"]
      - fact: "Parts with scratches longer than 5 mm are rejected; shorter marks pass."
        answers: ["Can a leg with a 2 cm scratch be used?", "Is a 1 mm mark acceptable?"]
      - fact: "Finished chairs are stacked no more than four high."
        answers: ["May six chairs go in one pile?", "How high can chairs be stacked?"]
      - fact: "Only the line supervisor may restart after an emergency stop."
        answers: ["Who gets the line going again after the red button is hit?"]
      - fact: "The day shift ends at 14:00."
        answers: ["When does the day crew finish?"]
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
      - fact: "Built-in pump goes up to 6 bar."
        answers: ["Can it inflate a racing tyre to 8 bar?", "What is the highest pressure the robot can deliver?"]
      - fact: "Not waterproof; must stay away from spray."
        answers: ["Can the robot stand next to a bike that is being hosed down?"]
      - fact: "No microphone. Takes orders through its touchscreen."
        answers: ["Can it listen for a squeak?", "How do I give the robot a command?"]
      - fact: "Gives up on a seized bolt after two tries and calls a mechanic."
        answers: ["What should happen if a bolt won't turn?", "Should the robot try a stuck bolt a third time?"]
    domain:
      - fact: "Brake pads thinner than 2 mm are replaced."
        answers: ["Do pads worn to 1 mm need changing?", "At what thickness are brake pads swapped?"]
      - fact: "Inner tubes hang on the pegboard behind the till."
        answers: ["Where do I get a spare tube?"]
      - fact: "Servicing is done on the window stand; the door stand is reserved for new builds."
        answers: ["Which stand: window or door?"]
      - fact: "Extra work costing over 40 euros needs a phone call to the owner first."
        answers: ["Must the customer be rung about an unplanned 90 euro repair?"]
      - fact: "Degreaser stays on a chain for five minutes."
        answers: ["How long should the chain soak?"]
      - fact: "Worn-out rubber parts go in the cage in the yard."
        answers: ["Where should a bald tyre be thrown?", "Do ruined inner tubes go in the indoor bin?"]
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
      - fact: "It opens electric gates by radio but has no hand for latches."
        answers: ["Can the robot undo a bolted gate?", "How does it get through a powered gate?"]
      - fact: "It halts and waits silently when an animal is in its path."
        answers: ["Should the robot honk at a goat that is in the way?", "What does it do if a hen steps in front of it?"]
      - fact: "It drives on concrete and gravel only."
        answers: ["Can it cross the grass paddock?", "Can the robot use a gravel track?"]
      - fact: "It identifies animals by their electronic ear tags and in no other way."
        answers: ["Can the robot recognise a calf that has lost its tag?"]
      - fact: "One charge lasts five hours."
        answers: ["Can it work eight hours without recharging?"]
    domain:
      - fact: "Poultry are given pellets from silo 3."
        answers: ["Which silo has the ducks' food?", "What do the hens get on this farm?"]
      - fact: "Each goat gets 400 g of concentrate per meal."
        answers: ["How much concentrate do two goats get at a meal?"]
      - fact: "Kitchen scraps are never fed to any animal here."
        answers: ["May the pigs have leftover sandwiches?"]
      - fact: "An animal that refuses its food is reported to Hanna."
        answers: ["Who should know if a ewe isn't eating?"]
      - fact: "Feed comes in through the side gate; the main gate is for visitors."
        answers: ["Which gate: side or main?"]
      - fact: "Beet pulp soaks for twelve hours before use."
        answers: ["Is beet pulp ready after one hour in water?", "How long does the beet pulp need?"]
      - fact: "Troughs are scrubbed every Saturday."
        answers: ["How often are the troughs cleaned?"]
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
