# Model-written and model-labelled.
version: 1
settings:
  - request: "Do the laundry"
    robot:
      - fact: "The robot carries baskets of up to 6 kg."
        answers: ["Can it take a 9 kg basket of wet washing?", "What is the heaviest load it can carry?"]
        leaves: ["How wide a basket can the robot grip?"]
      - fact: "Its skills: sort, load, unload, fold. It has no other skill."
        answers: ["Can the robot iron a shirt?", "Is it able to fold towels?"]
        leaves: ["How long does the robot take to fold a load?"]
      - fact: "Its camera reads the symbols on care labels."
        answers: ["Can it make out the washing instructions on a tag?"]
        leaves: ["Does its camera work in the dark?"]
      - fact: "It works indoors only."
        answers: ["Can the robot go out to the line in the garden?"]
        leaves: ["Should the washing be dried indoors or outdoors?"]
      - fact: "It sends a phone notification when a job ends."
        answers: ["How does the robot let the user know that it has finished?"]
        leaves: ["Can the phone notification be muted?"]
    domain:
      - fact: "Detergents are on the shelf above the boiler."
        answers: ["Where is the washing powder?"]
        leaves: ["Should scented or unscented detergent be used?", "How much detergent is left?"]
      - fact: "In this house towels are washed at 60 degrees."
        answers: ["What temperature is used for bath towels?", "Is 30 degrees the right setting for towels here?"]
        leaves: ["Should the towels be washed with softener?", "What spin speed is used for towels in this house?"]
      - fact: "No appliance may run between 22:00 and 07:00."
        answers: ["May the spin cycle run at midnight?", "How early can the washer be started?"]
        leaves: ["Should the appliance run in the morning or the afternoon?", "Which appliance uses the most electricity?"]
      - fact: "Anything found in pockets goes in the blue dish."
        answers: ["Where should a coin from a pair of jeans be put?"]
        leaves: ["Did you leave anything in your pockets?", "Where is the blue dish?"]
      - fact: "The white machine is for laundry; the grey one is kept for the horse rugs."
        answers: ["Which machine: white or grey?"]
        leaves: ["Which programme should the white machine be set to?", "How often are the horse rugs washed?"]
      - fact: "A full load takes 40 ml of liquid detergent."
        answers: ["How much liquid should be dosed for a full drum?"]
        leaves: ["Which brand of liquid detergent should be used?", "How many millilitres of softener does a full load take?"]
    common: ["Must the washer door be shut before it starts?", "Can a new red sock stain white shirts?",
      "Should a mobile phone go through the wash?", "Which comes first, washing or drying?",
      "Should clothes be put in the wardrobe dripping wet?", "Can wool shrink in a very hot wash?",
      "Is it safe to swallow detergent?", "Are wet clothes heavier than dry ones?"]
    human: ["Whose clothes should be washed?", "Should fabric softener be added?", "When do you need them back?",
      "Should the bedding be done too?", "Is your skin sensitive to perfume?", "Should the clothes be tumble dried?",
      "Which brand of detergent do you like?", "Where are the clothes pegs?",
      "What temperature does this house use for curtains?",
      "Do you want your towels washed today?", "How much stain remover does a load take?",
      "How long does the robot take to charge?", "How wide is its base?", "Which pile: darks, whites or colours?",
      "Where: bed, drawer or wardrobe?"]
    wishes:
      - request: "Wash my five work shirts, no softener"
        settles: ["How many shirts are there?", "Should fabric softener be added?", "Whose clothes should be washed?"]
        leaves: ["When do you need them back?", "Where should the clean clothes go?"]
      - request: "wash Tom's shirts and 2 pairs of jeans, leave them on his bed"
        settles: ["How many pairs of jeans?", "Whose clothes should be washed?", "Where should the clean clothes go?"]
        leaves: ["How many shirts are there?", "Should fabric softener be added?"]
      - request: "Do the darks by Friday and tumble dry for 40 minutes"
        settles: ["When do you need them back?", "How long should the dryer run?", "Which pile: darks, whites or colours?"]
        leaves: ["Should fabric softener be added?", "Where should the clean clothes go?"]

  - request: "Feed the cat"
    robot:
      - fact: "I'm a low, floor-level helper and can reach no higher than 70 cm."
        answers: ["Can the robot get a bowl off a 90 cm worktop?", "How high does it reach?"]
        leaves: ["How far forward can the robot reach?"]
      - fact: "I can tear open pouches, but tins are beyond me."
        answers: ["Can it open a can of tuna?", "Is the robot able to open a sachet?"]
        leaves: ["How long does the robot take to open a pouch?"]
      - fact: "I tell the pets apart by scanning their microchips."
        answers: ["How does the robot know which animal is in front of it?"]
        leaves: ["From what distance can it scan a microchip?"]
      - fact: "When an animal hisses at me, I back off by two metres."
        answers: ["Should the robot come closer if the cat hisses?", "How far does it retreat from a hissing pet?"]
        leaves: ["What does the robot do when a dog barks at it?"]
      - fact: "I keep a log of every meal I serve."
        answers: ["Does the robot record the feeds it gives?"]
        leaves: ["How long are entries kept in the meal log?"]
    domain:
      - fact: "Dry cat food is in the lidded bucket under the stairs."
        answers: ["Where is the kibble?"]
        leaves: ["Should dry food be mixed in?", "How many grams of dry food does the cat get a day?"]
      - fact: "The cat gets no more than five treats a day."
        answers: ["May she have a seventh treat today?", "What is the daily treat limit?"]
        leaves: ["Should the treats be hidden for her to find?", "Where are the cat's treats kept?"]
      - fact: "The ceramic bowl is the cat's and the steel bowl is the dog's."
        answers: ["Which bowl: ceramic or steel?"]
        leaves: ["Should the bowl be put in the kitchen or the hall?", "How much does the ceramic bowl hold?"]
      - fact: "Uneaten wet food is removed after 45 minutes."
        answers: ["How long may the meat in jelly stay out?"]
        leaves: ["Which brand of wet food should be served?", "Which bin does uneaten wet food go in?"]
      - fact: "The vet has ruled out all poultry for the cat."
        answers: ["Can she have the turkey flavour?"]
        leaves: ["Has the vet ruled out fish for the cat?", "When is the cat next due at the vet?"]
      - fact: "If the cat refuses two meals running, tell Priya."
        answers: ["Who should know that the cat has stopped eating?"]
        leaves: ["Should another flavour be offered if the cat refuses this meal?", "What is Priya's phone number?"]
      - fact: "Empty pouches are collected in the bag on the back door."
        answers: ["Where does a used sachet go?"]
        leaves: ["Should empty pouches be rinsed first?", "Where are empty tins collected?"]
    common: ["Do cats need water to drink?", "Should the food be taken out of its wrapper?", "Is chocolate safe for cats?",
      "Should food be served in the litter tray?", "Can a frightened cat scratch?", "Do cats eat meat?",
      "Should rotten food be given to a pet?", "Which way up should the bowl be when it is filled?"]
    human: ["Has she already eaten today?", "Should a treat be given as well?", "Should the food be warmed first?",
      "How big should this meal be?", "When would you like her fed?", "Will you be home this evening?",
      "Should water be mixed into the food?", "Where is the dog food kept?", "How many treats a day may the dog have?",
      "How long may dry food stay in the bowl in this house?", "Who should be told if the cat flap sticks?",
      "Is the robot waterproof?", "How much charge does it have left?", "Which food: wet or dry?",
      "Which flavour: salmon, beef or cod?"]
    wishes:
      - request: "Give the cat a pouch of salmon at six"
        settles: ["How many pouches?", "Which flavour should she get?", "When would you like her fed?"]
        leaves: ["Should a treat be given as well?", "In which room should she eat?"]
      - request: "feed her in the hall, beef pouches plus 3 treats"
        settles: ["How many treats should she get now?", "Which flavour should she get?", "In which room should she eat?"]
        leaves: ["How many pouches?", "Should the food be warmed first?"]
      - request: "Two pouches for the cat right now, no treats"
        settles: ["How many pouches?", "Should a treat be given as well?", "When would you like her fed?"]
        leaves: ["Which flavour should she get?", "In which room should she eat?"]

  - request: "Tidy up the toys"
    robot:
      - fact: "Gripper: two fingers, smallest graspable object 15 mm."
        answers: ["Can the robot pick up a 5 mm bead?", "How many fingers does it have?"]
        leaves: ["How hard can the gripper squeeze?"]
      - fact: "Body height: 55 cm, not adjustable."
        answers: ["Can it drive under a bed with 20 cm of clearance?"]
        leaves: ["How wide is the robot's body?"]
      - fact: "Opens drawers; cannot turn door knobs."
        answers: ["Can the robot pull out a drawer?", "Is it able to twist the knob on the playroom door?"]
        leaves: ["How heavy a drawer can it pull open?"]
      - fact: "Unrecognised objects are photographed and left in place."
        answers: ["What should happen if the robot cannot tell what something is?"]
        leaves: ["Where are the photographs of unrecognised objects stored?"]
      - fact: "Night vision: fitted."
        answers: ["Can it see with the lights off?"]
        leaves: ["How far does its night vision reach?"]
      - fact: "Speed drops to 0.1 m/s when a child is in the room."
        answers: ["How fast does it move with a toddler nearby?"]
        leaves: ["How fast does it move when the room is empty?"]
    domain:
      - fact: "Soft toys live in the wicker hamper."
        answers: ["Where does the teddy bear go?"]
        leaves: ["Should one soft toy be left on the bed?", "How often are the soft toys washed?"]
      - fact: "Toy vehicles belong in the green crate."
        answers: ["Where should the little fire engine be put?", "Which crate is for the model cars?"]
        leaves: ["Should the toy vehicles be sorted by size?", "Where does the green crate stand?"]
      - fact: "Half-built models and puzzles are never taken apart."
        answers: ["Should an unfinished jigsaw be broken up?"]
        leaves: ["Which puzzle is the child working on?", "Where are finished models displayed?"]
      - fact: "Broken toys are handed to Grandpa Joe."
        answers: ["Who gets the doll whose arm has snapped off?"]
        leaves: ["Should the broken toy be mended or replaced?", "Where does Grandpa Joe keep his glue?"]
      - fact: "The nursery is off limits during the nap, from 13:00 to 15:00."
        answers: ["May the nursery be entered at two in the afternoon?", "When does nap time end?"]
        leaves: ["Should the nursery be tidied too?", "When is the study off limits?"]
      - fact: "The left cupboard is for toys and the right one for coats."
        answers: ["Which cupboard: left or right?"]
        leaves: ["Should the toy cupboard be locked afterwards?", "Which shelf of the cupboard do the board games go on?"]
    common: ["Is it safe to leave a roller skate on the stairs?", "Can a baby choke on a marble?",
      "Should toys be thrown across the room into their box?", "Must a chest be opened before things go in?",
      "Does a ball roll down a slope?", "Should an electronic toy be soaked in water?",
      "What happens to a balloon if it is pricked?", "Should a pair of sharp scissors be left in a baby's cot?"]
    human: ["Which room should be done first?", "Should any toy be left out?", "Are the children still playing?",
      "Should outgrown toys be set aside for charity?", "By when should it be finished?", "Should the toys be wiped as well?",
      "Are you expecting visitors?", "Where do the crayons belong?", "Which soft toy is your daughter's favourite?",
      "Who is in charge of overdue library books?", "When is the children's bedtime?", "How much weight can the robot lift?",
      "How long does it run on one charge?", "Which room: lounge, hall or playroom?", "Which object or place do you mean?"]
    wishes:
      - request: "Clear the toys from the lounge but leave one puzzle out"
        settles: ["Which room should be tidied?", "Should any toy be left out?", "How many puzzles should stay out?"]
        leaves: ["How long should the tidying go on?", "Should the toys be wiped as well?"]
      - request: "spend 10 minutes putting toys away, no wiping"
        settles: ["How long should the tidying go on?", "Should the toys be wiped as well?"]
        leaves: ["Which room should be tidied?", "Are you expecting visitors?"]
      - request: "Tidy the playroom, keep out some puzzles and two dolls"
        settles: ["Which room should be tidied?", "How many dolls should stay out?"]
        leaves: ["How many puzzles should stay out?", "How long should the tidying go on?"]

  - request: "Get my bed ready for the night"
    robot:
      - fact: "The care robot is not built to lift or support a person."
        answers: ["Can it hoist Mrs Adler out of her armchair?", "May she lean her weight on the robot?"]
        leaves: ["Can the robot lift a mattress?"]
      - fact: "It understands speech from up to four metres away."
        answers: ["Will it pick up a spoken command from two metres?", "What is its listening range?"]
        leaves: ["In which languages does it understand speech?"]
      - fact: "If it sees someone fall, it rings the response centre at once."
        answers: ["Whom does the robot call when a person collapses on the floor?"]
        leaves: ["What number does it ring for the response centre?"]
      - fact: "It can dim the lamps and tilt the bed by remote control."
        answers: ["Can the robot raise the head end of the bed?", "Is it able to turn the lighting down?"]
        leaves: ["By how many degrees can it tilt the bed?"]
      - fact: "It is locked out of handling any medicine."
        answers: ["Can it bring the sleeping tablets?"]
        leaves: ["Have you taken your medicine tonight?"]
      - fact: "It spends the night on its dock on the landing."
        answers: ["Where does the robot wait while she sleeps?"]
        leaves: ["How long does it take to charge on its dock?"]
    domain:
      - fact: "Spare bedding is in the ottoman."
        answers: ["Where is an extra blanket?", "Where can a clean pillowcase be found?"]
        leaves: ["Should extra bedding be put on tonight?", "How many spare blankets are in the ottoman?"]
      - fact: "The care plan puts the walking frame on the window side of the bed."
        answers: ["On which side should the walker stand overnight?"]
        leaves: ["Should a bag be hung on the walking frame?", "Where does the care plan put the commode?"]
      - fact: "The wheat bag is heated for 90 seconds at most."
        answers: ["May the wheat bag have three minutes in the microwave?"]
        leaves: ["Should the wheat bag go at the feet or behind the back?", "Where is the wheat bag kept?"]
      - fact: "Sheets are changed on Mondays."
        answers: ["Which day is fresh bed linen due?"]
        leaves: ["Which sheets should be used: cotton or flannel?", "At what temperature are the sheets washed?"]
      - fact: "The quilted cover is for night-time and the lace one for daytime."
        answers: ["Which cover: quilted or lace?"]
        leaves: ["Should the quilted cover be tucked in or left loose?", "Where does the lace cover go overnight?"]
      - fact: "Supplies that run low are reordered by her son, Daniel."
        answers: ["Who buys more tissues when they are nearly gone?"]
        leaves: ["Which shop does Daniel order supplies from?", "Which supplies are running low at the moment?"]
      - fact: "The bathroom light stays on until morning."
        answers: ["Should the bathroom be dark overnight?"]
        leaves: ["Should the bathroom door be left ajar?", "Does the kitchen light stay on until morning?"]
    common: ["Does the sheet go on top of the mattress?", "Should someone be left to sleep in wet sheets?",
      "Is it safe to leave a cable trailing across the floor by the bed?", "At which end of the bed does the pillow go?",
      "Does a blanket help keep a person warm?", "Should a candle be left burning beside the bedclothes?",
      "Must a hot water bottle be closed before it goes in the bed?", "Should a suitcase lying on the bed be moved off first?"]
    human: ["How many pillows would you like?", "Should the window be left open?", "How warm should the bedroom be?",
      "What time are you turning in?", "Should the radio be playing?", "Is your back hurting tonight?",
      "Should an alarm be set?", "Where are the spare nightdresses?", "Would you like the wheat bag tonight?",
      "On which day are the towels changed?", "Should the bedside light stay on until morning?",
      "How heavy is the robot?", "Can the robot make video calls?", "Which blanket: wool or fleece?",
      "Which one: book, magazine or crossword?"]
    wishes:
      - request: "Turn the bed down with two pillows and the window shut"
        settles: ["How many pillows would you like?", "Should the window be left open?"]
        leaves: ["Should the radio be playing?", "What time are you turning in?"]
      - request: "I'm going to bed at 9, I'd like pillows and a wool blanket, no radio"
        settles: ["What time are you turning in?", "How many blankets?", "Should the radio be playing?"]
        leaves: ["How many pillows would you like?", "Should the window be left open?"]
      - request: "bed ready please, fleece blankets, radio on for half an hour"
        settles: ["Which blanket: wool or fleece?", "How long should the radio play?", "Should the radio be playing?"]
        leaves: ["How many blankets?", "What time are you turning in?"]

  - request: "Fetch me a snack from the kitchenette"
    robot:
      - fact: "The office runner has one arm and no tray or basket."
        answers: ["Can it carry a plate and a mug in separate hands?", "Does the robot have a tray to load things on?"]
        leaves: ["How long is the robot's arm?"]
      - fact: "Its badge opens doors on the third floor only."
        answers: ["Can the robot badge into a room on the fifth floor?"]
        leaves: ["When does its badge expire?"]
      - fact: "It can open the fridge, but it cannot use the microwave."
        answers: ["Can it microwave some popcorn?", "Is the robot able to get the fridge door open?"]
        leaves: ["Can it reach the top shelf of the fridge?"]
      - fact: "It has a map of who sits at which desk."
        answers: ["Can the robot look up where a colleague sits?"]
        leaves: ["How often is its desk map updated?"]
      - fact: "Below 15 percent charge it declines new errands."
        answers: ["Should it accept a job with the battery at 10 percent?"]
        leaves: ["How long does it take to charge from 15 percent?"]
    domain:
      - fact: "Fruit is in the wire bowl next to the sink."
        answers: ["Where are the bananas?"]
        leaves: ["Should the fruit be sliced?", "How often is the wire bowl washed?"]
      - fact: "Items with a red dot are private and must not be taken."
        answers: ["May a yoghurt with a red dot be handed out?", "What does a red spot on a packet mean?"]
        leaves: ["Where are the red dot stickers kept?", "What does a green dot on an item mean?"]
      - fact: "Snacks come from the lower cabinet; the upper one holds only crockery."
        answers: ["Which cabinet: upper or lower?"]
        leaves: ["Should the snack be brought on a plate?", "How many snacks are left in the lower cabinet?"]
      - fact: "No food is allowed in the print room."
        answers: ["May a biscuit be eaten in the print room?"]
        leaves: ["Is food allowed in the server room?", "Where is the print room?"]
      - fact: "The snack delivery arrives every Wednesday."
        answers: ["When are the snacks restocked?"]
        leaves: ["Should anything be added to the next snack delivery?", "Which company brings the snack delivery?"]
      - fact: "Chocolate bars cost 60p, paid into the honesty box."
        answers: ["How much are two chocolate bars?", "Where does the money for chocolate go?"]
        leaves: ["Should the chocolate be milk or dark?", "Who empties the honesty box?"]
    common: ["Should the fridge be closed again afterwards?", "Is an apple a fruit?", "Do crisps break if the bag is squashed?",
      "Should a half-eaten biscuit from the bin be offered?", "Is a plastic wrapper edible?",
      "What has to come off a banana before it is eaten?", "Are peanuts safe for someone with a peanut allergy?",
      "Must a snack be picked up before it can be delivered?"]
    human: ["Do you feel like something sweet?", "Should a drink be brought too?", "Should the packet be opened?",
      "Is a napkin needed?", "Do you have any allergies?", "How soon do you want it?", "Which brand do you prefer?",
      "Where are the paper straws?", "Which fruit do you like best?", "On which day does the milk delivery arrive?",
      "How much does a can of cola cost here?", "How fast can the robot travel?", "What is the most it can lift?",
      "Which crisps: salted or paprika?", "Where: desk, lounge or meeting room?"]
    wishes:
      - request: "Bring an apple to my desk"
        settles: ["How many apples?", "Which snack would you like?", "Where should it be delivered?"]
        leaves: ["Is a napkin needed?", "How soon do you want it?"]
      - request: "apples and 4 cereal bars to the boardroom in ten minutes"
        settles: ["How many cereal bars?", "Where should it be delivered?", "How soon do you want it?"]
        leaves: ["How many apples?", "Is a napkin needed?"]
      - request: "Grab some cereal bars and two napkins, no drink"
        settles: ["Is a napkin needed?", "Should a drink be brought too?", "Which snack would you like?"]
        leaves: ["How many cereal bars?", "Where should it be delivered?"]

  - request: "Clean the floor"
    robot:
      - fact: "This model vacuums and mops; those are its only functions."
        answers: ["Can the robot wax the boards?", "Can it move a chair out of the way with an arm?"]
        leaves: ["Should the floor be mopped as well as vacuumed?"]
      - fact: "It climbs thresholds of up to 18 mm."
        answers: ["Can it get over a 3 cm step?", "Will a 1 cm door strip stop the robot?"]
        leaves: ["How wide a gap in a threshold can it cross?"]
      - fact: "The water tank holds 350 ml, enough for 50 square metres."
        answers: ["Can it mop 80 square metres on one fill?", "What is the tank's capacity?"]
        leaves: ["Can the water tank take hot water?"]
      - fact: "On carpet it raises its mop pad automatically."
        answers: ["What does the robot do with the mop when it reaches a carpet?"]
        leaves: ["How often does its mop pad need replacing?"]
      - fact: "When its dust box is full it returns to base and empties itself."
        answers: ["Must someone tip out the robot's dust box by hand?"]
        leaves: ["How much does the dust box hold?"]
      - fact: "Noise level in use is 58 dB."
        answers: ["Does the robot stay under 65 decibels?"]
        leaves: ["How loud is the robot while it empties itself?"]
    domain:
      - fact: "The study has parquet, which must never be wetted."
        answers: ["May the study be mopped?", "What kind of flooring is in the study?"]
        leaves: ["Should the study be done first or last?", "Which wood is the parquet made of?"]
      - fact: "Cleaning supplies are in the narrow cupboard in the hall."
        answers: ["Where are the spare mop pads?"]
        leaves: ["Which brand of cleaning supplies should be bought?", "Is the narrow cupboard locked?"]
      - fact: "The yellow bottle is for floors, the clear one for windows."
        answers: ["Which bottle: yellow or clear?"]
        leaves: ["How much from the yellow bottle goes into a litre of water?", "Should the windows be cleaned too?"]
      - fact: "The building forbids vacuuming on Sundays."
        answers: ["Is hoovering permitted on both days of the weekend?"]
        leaves: ["Should the vacuuming be done on Tuesday or Wednesday?", "Does the building forbid loud music on Sundays?"]
      - fact: "Keep off the kitchen tiles for 12 minutes after mopping."
        answers: ["How soon can people walk in the kitchen once it has been washed?"]
        leaves: ["Should the kitchen tiles be mopped twice?", "How long must people keep off the hall lino after mopping?"]
      - fact: "Water leaks are reported to the caretaker, Mr Novak."
        answers: ["Who should be told about a dripping pipe?"]
        leaves: ["Who pays for the damage from a water leak?", "Which flat does Mr Novak live in?"]
    common: ["Is a wet floor slippery?", "Should an earring on the floor be vacuumed up?",
      "Is it safe to mop over a live extension socket?", "Should loose crumbs be removed before mopping?",
      "Does a floor dry by itself in time?", "What do muddy boots do to a clean floor?",
      "Is it safe to walk barefoot on broken glass?", "Should the mop water be clean to begin with?"]
    human: ["Which rooms do you want cleaned?", "Should the bedroom be included?", "How thorough should the clean be?",
      "Should scent be added to the water?", "When shall I start?", "Is anyone asleep at the moment?",
      "How many passes should be made?", "What flooring is in the guest room?", "Where is the stepladder kept?",
      "On which days does the building forbid drilling?", "Do you want the study vacuumed today?",
      "What is the robot's diameter?", "How old is its battery?", "Which first: kitchen, hall or bathroom?",
      "Which rug: round or striped?"]
    wishes:
      - request: "Mop the kitchen twice, without any scent"
        settles: ["Which rooms do you want cleaned?", "How many passes should be made?", "Should scent be added to the water?"]
        leaves: ["When shall I start?", "How long should the cleaning last?"]
      - request: "vacuum the rugs for 20 min starting at 3pm"
        settles: ["When shall I start?", "How long should the cleaning last?"]
        leaves: ["How many rugs are there to do?", "Which rug should be done first?"]
      - request: "Do the three rugs in the lounge now"
        settles: ["How many rugs are there to do?", "Which rooms do you want cleaned?", "When shall I start?"]
        leaves: ["How many passes should be made?", "Which rug should be done first?"]

  - request: "Water the plants"
    robot:
      - fact: "Sprout carries a two-litre reservoir and refills it at the tap unaided."
        answers: ["Can the robot bring five litres in a single trip?", "Does someone have to top up its tank?"]
        leaves: ["How long does the reservoir take to refill?"]
      - fact: "Its spout extends to 1.6 m above the floor."
        answers: ["Can it water a basket hanging at 2.1 m?"]
        leaves: ["How fast does water flow from the spout?"]
      - fact: "A soil probe tells it how moist each pot is."
        answers: ["Can the robot sense whether the compost is dry?"]
        leaves: ["How deep does the soil probe go?"]
      - fact: "Sprout pours and mists, but has no cutting tool."
        answers: ["Can it snip off dead leaves?", "Is it able to spray a fine mist?"]
        leaves: ["How far does its mist carry?"]
      - fact: "It stays inside whenever it is raining."
        answers: ["Should the robot go onto the balcony during a shower?"]
        leaves: ["Does the robot stay inside when it is windy?"]
    domain:
      - fact: "Succulents in this flat are watered once every three weeks."
        answers: ["How often does the aloe get a drink here?"]
        leaves: ["Should the succulents be moved to the windowsill?", "How much water does each succulent get?"]
      - fact: "The orchids are given rainwater only."
        answers: ["May tap water be used on the orchids?"]
        leaves: ["Should the orchids be misted as well?", "Where is the rainwater collected?"]
      - fact: "Plant food is in the tin behind the shoe rack."
        answers: ["Where is the fertiliser?"]
        leaves: ["With plant food or without?", "How much plant food goes into a litre of water?"]
      - fact: "The fig tree takes 800 ml at each watering."
        answers: ["How much should be poured for the fig?", "Is half a litre the full amount for the fig?"]
        leaves: ["Should the fig tree be turned towards the light?", "How often is the fig tree watered?"]
      - fact: "Water for plants is drawn in the utility room, never in the kitchen."
        answers: ["Which tap: kitchen or utility room?"]
        leaves: ["Should the water be cold or lukewarm?", "Where is the utility room?"]
      - fact: "Any pests should be shown to Hannah."
        answers: ["Who needs to know about greenfly on the basil?"]
        leaves: ["Should the pests be sprayed?", "How often are the plants checked for pests?"]
      - fact: "Saucers are emptied 30 minutes after watering."
        answers: ["When should the run-off under the pots be tipped away?"]
        leaves: ["Should the saucers be scrubbed too?", "Where are the spare saucers kept?"]
    common: ["Do plastic plants need watering?", "Should boiling water be poured on a houseplant?",
      "Can a plant be harmed by too much water?", "Which part of a plant takes up water from the soil?",
      "Is it safe to pour water near a plugged-in socket strip?", "Do plants need light to grow?",
      "Should the tap be turned off after filling?", "Does a cactus need less water than a fern?"]
    human: ["Which plants do you have in mind?", "Should fertiliser be added this time?", "Should the leaves be misted?",
      "Did you water any of them yesterday?", "When would you like it done?", "Should the balcony pots be included?",
      "Are you going away soon?", "How many millilitres does the palm take?", "Where is the potting compost?",
      "Which orchid is your favourite?", "How often are the succulents in this flat repotted?",
      "How long can the robot work between charges?", "What does the robot weigh?", "Which ones: herbs, ferns or roses?",
      "Where first: lounge, bedroom or balcony?"]
    wishes:
      - request: "Water the two ferns in the bedroom, no fertiliser"
        settles: ["How many ferns are there?", "Which room are the plants in?", "Should fertiliser be added this time?"]
        leaves: ["Should the leaves be misted?", "When would you like it done?"]
      - request: "give the ferns 3 cups each tonight and mist them"
        settles: ["How many cups per plant?", "Should the leaves be misted?", "When would you like it done?"]
        leaves: ["How many ferns are there?", "Which room are the plants in?", "Should fertiliser be added this time?"]
      - request: "A cup of water for each herb in the lounge, with plant food"
        settles: ["How many cups per plant?", "Which room are the plants in?", "Should fertiliser be added this time?"]
        leaves: ["How many herb pots are there?", "When would you like it done?"]

  - request: "Take the dog for a walk"
    robot:
      - fact: "A four-legged robot, it manages stairs and kerbs."
        answers: ["Can it get down the front steps?", "How many legs does the robot have?"]
        leaves: ["How many stairs can it climb in a minute?"]
      - fact: "The lead mount is rated for dogs of up to 25 kg."
        answers: ["Can the robot walk a 40 kg mastiff?"]
        leaves: ["How high off the ground is the lead mount?"]
      - fact: "It never goes more than 2 km from home."
        answers: ["Can it visit a beach 5 km away?", "How far from the house may the robot roam?"]
        leaves: ["How far from home should today's walk go?"]
      - fact: "It scoops up mess and dispenses treats, but cannot throw."
        answers: ["Can the robot toss a ball for fetch?", "Is it able to clear up after the dog?"]
        leaves: ["How many treats does its dispenser hold?"]
      - fact: "Should the lead come loose, it stands still and plays the owner's recall whistle."
        answers: ["What should happen if the dog slips off the leash?"]
        leaves: ["How loud is the recall whistle it plays?"]
      - fact: "Its position is shared live in the family app."
        answers: ["Can the owner see where the robot is during the outing?"]
        leaves: ["How long does the family app keep past routes?"]
    domain:
      - fact: "Bruno's walking gear hangs on the hooks in the porch."
        answers: ["Where is the harness?", "Where should the leash be hung afterwards?"]
        leaves: ["Should Bruno wear his coat on this walk?", "What size is Bruno's harness?"]
      - fact: "Walks are cancelled when it is above 26 degrees."
        answers: ["Does Bruno go out when it is 30 degrees?"]
        leaves: ["Should the walk keep to the shade?", "Are walks cancelled when it snows?"]
      - fact: "The red lead is for walks and the black one for car trips."
        answers: ["Which lead: red or black?"]
        leaves: ["Should the lead be kept short or let out?", "How long is the red lead?"]
      - fact: "Bruno rests for an hour after meals before any exercise."
        answers: ["May he set off twenty minutes after his dinner?", "How long must he wait after eating?"]
        leaves: ["Should Bruno have a meal when he gets back?", "How much food does Bruno get at each meal?"]
      - fact: "His paws are wiped with the striped towel on return."
        answers: ["Which towel is for muddy feet?"]
        leaves: ["Should balm be put on his paws?", "How often is the striped towel washed?"]
      - fact: "Any limping is reported to Aunt Carol."
        answers: ["Who should be told if the dog seems lame?"]
        leaves: ["Has Bruno been limping today?", "What is Aunt Carol's phone number?"]
    common: ["Is it safe to cross in front of a moving car?", "Must the door be opened before going outside?",
      "Should a dog be allowed to eat rubbish off the street?", "Can very hot tarmac hurt a dog's paws?",
      "What should a thirsty dog be given to drink?", "Does a dog get wet in the rain?",
      "Should a collar be so tight that the dog cannot breathe?", "Should the dog be brought home again at the end?"]
    human: ["How long should the walk be?", "Should treats be taken along?", "Should he be allowed to greet other dogs?",
      "When do you want us to leave?", "Will you be coming too?", "How brisk should the pace be?",
      "Has he been out already today?", "Where is Bruno's grooming brush?", "Below what temperature are walks cancelled?",
      "How long must Bruno rest after a bath?", "Which towel is used for his ears?", "What is the robot's top speed?",
      "Does the robot have a headlight?", "Where: park, canal or woods?", "Which treats: liver or cheese?"]
    wishes:
      - request: "Walk Bruno in the park for 30 minutes, no treats"
        settles: ["Where should the walk go?", "How long should the walk be?", "Should treats be taken along?"]
        leaves: ["When do you want us to leave?", "Should he be allowed to greet other dogs?"]
      - request: "two laps of the pond at 5pm, bring treats"
        settles: ["How many laps?", "When do you want us to leave?", "Should treats be taken along?"]
        leaves: ["How many treats should he get?", "Should he be allowed to greet other dogs?"]
      - request: "Take him out now, give him one treat and keep him away from other dogs"
        settles: ["How many treats should he get?", "When do you want us to leave?",
          "Should he be allowed to greet other dogs?"]
        leaves: ["Where should the walk go?", "How long should the walk be?"]
