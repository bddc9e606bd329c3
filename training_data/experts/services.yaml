# Model-written and model-labelled.
version: 1
settings:
  # Hotel
  - request: "Get a guest room ready"
    robot:
      - fact: "The porter robot calls lifts wirelessly but cannot manage stairs."
        answers: ["Can the robot use the elevator by itself?", "Can it take the staircase if the lift is out?"]
        leaves: ["Can the robot tell when a lift is full?"]
      - fact: "Its locker holds up to ten towels."
        answers: ["Can it bring fifteen towels in one trip?", "How many towels fit inside the robot?"]
        leaves: ["How many water bottles fit in its locker?"]
      - fact: "Its skills: deliver items, vacuum, empty bins and set thermostats. It has no other skill."
        answers: ["Can the robot iron a shirt?", "Is it able to hoover the carpet?"]
        leaves: ["How long does it take the robot to vacuum a room?"]
      - fact: "It rings twice at a door and returns to reception if nobody responds."
        answers: ["What should happen if no one answers the door?", "How many times does the robot ring?"]
        leaves: ["How many seconds does the robot wait between rings?"]
      - fact: "It has no card reader or cash drawer."
        answers: ["Can a guest pay the robot by Visa?"]
        leaves: ["Should the guest's card be charged today or at checkout?"]
    domain:
      - fact: "All linen is kept in the cupboard opposite room 210."
        answers: ["Where are the clean sheets?", "Where can I get pillowcases?"]
        leaves: ["Should spare linen be left in the room?", "How many sheets are in the linen cupboard?"]
      - fact: "Housekeeping uses the rear lift; the glass lift is for guests only."
        answers: ["Which lift: rear or glass?"]
        leaves: ["Is the rear lift due for maintenance today?", "What is the weight limit of the rear lift?"]
      - fact: "No vacuuming is allowed between 21:00 and 08:00."
        answers: ["May the carpet be hoovered at six in the morning?", "When does the ban on vacuuming begin?"]
        leaves: ["Would the guest like the carpet vacuumed during the afternoon?", "When does the ban on drilling begin?"]
      - fact: "Anything a guest leaves behind goes to the duty manager."
        answers: ["Who gets a watch found under the bed?"]
        leaves: ["How long is a watch left behind by a guest kept?", "Does the guest want the forgotten coat posted or held?"]
      - fact: "Each room receives two bottles of still water."
        answers: ["How many water bottles go in a room?", "Is the free water fizzy?"]
        leaves: ["Which brand of water should go in the room?", "Where are the water bottles stored?"]
      - fact: "Bedrooms are aired for 15 minutes between guests."
        answers: ["How long should the bedroom be ventilated?"]
        leaves: ["Should the bedroom be scented after it is aired?", "How long is the breakfast room aired?"]
    common: ["Should used sheets come off before clean ones go on?", "Should a new guest be given dirty towels?",
      "Must a locked door be unlocked to get in?", "Is it safe to drape a towel over a hot lamp?",
      "What does a 'Do not disturb' sign mean?", "Does a wet floor get slippery?",
      "Should luggage be left blocking a fire exit?", "Which end of the bed do pillows go at?"]
    human: ["Which room is it?", "How many guests are coming?", "Should a cot be set up?", "How warm should the room be?",
      "Should flowers be put out?", "Is the guest allergic to feathers?", "When do they arrive?",
      "Where are the spare hairdryers kept?", "How many coffee capsules does each room receive?",
      "How long is the conference hall aired?", "Would the guest like white or grey linen?",
      "How tall is the robot?", "How many hours does it run on a charge?",
      "Which pillow: soft or firm?", "Where: bed, desk or armchair?"]
    wishes:
      - request: "Get room 314 ready with four towels and extra pillows"
        settles: ["Which room should be prepared?", "How many towels are wanted?"]
        leaves: ["How many extra pillows are wanted?", "Should flowers be put out?", "When must it be ready?"]
      - request: "Prepare a room by 3, with an extra pillow and no flowers"
        settles: ["When must it be ready?", "How many extra pillows are wanted?", "Should flowers be put out?"]
        leaves: ["Which room should be prepared?", "How many towels are wanted?"]
      - request: "towels and roses in the garden suite pls, heating at 22"
        settles: ["Which room should be prepared?", "Should flowers be put out?", "How warm should the room be?"]
        leaves: ["How many towels are wanted?", "When must it be ready?"]

  # Office
  - request: "Set up for my meeting"
    robot:
      - fact: "I push furniture on castors, but I can't lift anything over 3 kg."
        answers: ["Can the robot pick up a 7 kg monitor?", "Can it move a wheeled chair?"]
        leaves: ["Can the robot lock the castors on a chair?"]
      - fact: "My badge opens floors 1 to 4 and no others."
        answers: ["Can the robot get onto the sixth floor?", "Which floors does it have access to?"]
        leaves: ["When does the robot's badge expire?"]
      - fact: "My fingers are too thick to plug in cables."
        answers: ["Can it connect the HDMI lead to a laptop?"]
        leaves: ["Can the robot tell an HDMI cable from a network cable?"]
      - fact: "When I finish a job I send a chat message and go back to the post room."
        answers: ["How will I know that the robot is done?", "Should the robot stay in the room afterwards?"]
        leaves: ["Should the chat message be copied to your assistant?"]
      - fact: "I never store sound or video."
        answers: ["Can the robot record the discussion for later?"]
        leaves: ["Can the robot play a video?"]
      - fact: "I travel at one metre per second."
        answers: ["How fast does the robot move?"]
        leaves: ["How fast does the robot's arm move?"]
    domain:
      - fact: "The Birch room seats six and the Cedar room seats fourteen."
        answers: ["Will ten people fit in Birch?", "Which room is larger: Birch or Cedar?"]
        leaves: ["Which room should be set up: Birch or Cedar?", "Is there a projector in the Cedar room?"]
      - fact: "Stationery is in the cabinet beside the copier."
        answers: ["Where are the pens and notepads?", "Where can I find sticky notes?"]
        leaves: ["Should pens and notepads be laid out?", "How many notepads are left in the cabinet?"]
      - fact: "Hot food is banned from meeting rooms."
        answers: ["May warm pizza be served in the meeting room?"]
        leaves: ["What kind of cold food should be served in the meeting room?", "May wine be served in the meeting room?"]
      - fact: "Faulty electronics are reported to the help desk on extension 400."
        answers: ["Who deals with a dead projector?", "What number does the help desk have?"]
        leaves: ["What time does the help desk close?", "Who deals with a faulty window catch?"]
      - fact: "A booking lapses if the room is still empty after ten minutes."
        answers: ["Is the room still ours if we all turn up half an hour late?"]
        leaves: ["How long should the room be booked for?", "Does a parking booking lapse after ten minutes?"]
      - fact: "Meeting supplies travel on the white trolley; the black one is for mail."
        answers: ["Which trolley: white or black?"]
        leaves: ["Which supplies should go on the trolley?", "Where is the white trolley parked?"]
    common: ["Does a projector need power?", "Should permanent marker be used on a screen?",
      "Should the room be set up before the meeting starts?", "Is it safe to stand on a swivel chair?",
      "Can a loose cable trip someone?", "How many minutes are in half an hour?",
      "Should water be poured over a keyboard?", "Must the screen be visible to the people watching the slides?"]
    human: ["How many people are attending?", "What time is your meeting?", "Should coffee be served?",
      "How should the chairs be arranged?", "Should the blinds be lowered?", "Is anyone joining remotely?",
      "Do you need handouts?",
      "Where are the spare adapters?", "How many does the Maple room seat?", "Do you prefer Birch or Cedar?",
      "Who is told about a faulty tap?",
      "How long does the robot's battery hold out?", "Can it understand German?",
      "Which marker: green or black?", "Which one: flipchart, screen or whiteboard?"]
    wishes:
      - request: "Set up Cedar for nine people, no coffee"
        settles: ["Which room should be set up?", "How many people are attending?", "Should coffee be served?"]
        leaves: ["How long will the meeting last?", "How many notepads should be laid out?"]
      - request: "I have a 90 minute meeting, put out 5 notepads and some pens"
        settles: ["How long will the meeting last?", "How many notepads should be laid out?"]
        leaves: ["How many pens should be laid out?", "Which room should be set up?", "Should coffee be served?"]
      - request: "coffee, notepads and one pen in Birch"
        settles: ["Which room should be set up?", "Should coffee be served?", "How many pens should be laid out?"]
        leaves: ["How many notepads should be laid out?", "How long will the meeting last?"]

  # Gift shop
  - request: "Wrap a present"
    robot:
      - fact: "The counter robot handles boxes up to 40 cm on a side."
        answers: ["Can it wrap a box a metre long?", "Is a 20 cm box small enough for the robot?"]
        leaves: ["Can it handle a box weighing 6 kg?"]
      - fact: "It cuts, folds and tapes, but it cannot tie knots."
        answers: ["Can the robot tie a ribbon into a bow?", "Can it cut the paper to size itself?"]
        leaves: ["How long does the robot take to fold and tape a parcel?"]
      - fact: "Its built-in tag printer fits 60 characters."
        answers: ["Can the robot print a 200-character greeting on a tag?", "How long a message can it print?"]
        leaves: ["Can the robot print a tag in colour?"]
      - fact: "If the paper tears, it starts over with a new sheet."
        answers: ["Should the robot patch a rip with tape?"]
        leaves: ["How many spare sheets of paper does the robot hold?"]
      - fact: "It is mounted on a rail behind the counter and never leaves it."
        answers: ["Can it carry my present out to the car?"]
        leaves: ["How fast does the robot slide along its rail?"]
    domain:
      - fact: "Wrapping is free on purchases over 30 pounds and costs 2 pounds otherwise."
        answers: ["Is there a charge for wrapping a 50 pound vase?", "What does it cost to wrap a 10 pound mug?"]
        leaves: ["Should the wrapping be plain or festive?", "Is there a charge for delivering a 50 pound vase?"]
      - fact: "Gifts are wrapped at the left counter and refunds are handled at the right one."
        answers: ["Which counter: left or right?"]
        leaves: ["Which counter does engraving: left or right?", "When does the wrapping counter close?"]
      - fact: "Breakable goods are packed in shredded straw."
        answers: ["What padding is used for a glass ornament?"]
        leaves: ["Where is the shredded straw kept?", "What padding is used for a leather wallet?"]
      - fact: "Rolls of paper stand in the basket under the stairs."
        answers: ["Where is the gift wrap kept?"]
        leaves: ["Which roll of paper should be used?", "How wide are the rolls of paper?"]
      - fact: "Uncollected presents are held for 14 days."
        answers: ["Will the shop still hold it after a week?", "How long do I have to pick it up?"]
        leaves: ["When would you like to collect the present?", "Where are uncollected presents held?"]
      - fact: "The shop does not wrap goods bought elsewhere."
        answers: ["Can a book from another store be wrapped here?"]
        leaves: ["Can a book from another store be engraved here?",
          "Should the goods bought here be wrapped together or separately?"]
      - fact: "Only Mrs Lind may approve a discount."
        answers: ["Who can take money off the price?"]
        leaves: ["How big a discount do students get?", "Would you like to ask for a discount?"]
    common: ["Must the paper be large enough to cover the gift?", "Should the gift go in the box before the box is wrapped?",
      "Which side of the paper faces out: patterned or blank?", "Can scissors cut ribbon?",
          "Is it safe to wrap a burning candle?",
      "Does clear film hide what is inside?", "Should scissors be handed to a toddler?", "Can china break if it is dropped?"]
    human: ["What is the occasion?", "Which paper do you like?", "Should a tag be attached?", "What should the message say?",
      "Should glitter be added?", "Who is it for?", "Will you wait or come back later?",
      "Where are the gift bags kept?", "What does engraving cost?", "How long are lost umbrellas held?",
      "Who may approve a staff holiday?",
      "How many presents can the robot do in an hour?", "Who manufactured the robot?",
      "Which one: candle, scarf or mug?", "Which paper: gold or silver?"]
    wishes:
      - request: "Wrap two candles in gold paper, no tag"
        settles: ["How many candles should be wrapped?", "Which paper should be used?", "Should a tag be attached?"]
        leaves: ["When will it be collected?", "Should glitter be added?"]
      - request: "Wrap a scarf and the candles, I'll be back in 20 minutes"
        settles: ["How many scarves should be wrapped?", "When will it be collected?"]
        leaves: ["How many candles should be wrapped?", "Which paper should be used?", "Should a tag be attached?"]
      - request: "scarves in striped paper without glitter, tag saying Love from Jo"
        settles: ["Which paper should be used?", "Should glitter be added?", "What should the message say?"]
        leaves: ["How many scarves should be wrapped?", "When will it be collected?"]

  # Library
  - request: "Fetch me something to read"
    robot:
      - fact: "Reach: shelves between 30 cm and 180 cm from the floor."
        answers: ["Can the robot get a book that is 2.3 m up?", "What is the lowest shelf it can reach?"]
        leaves: ["Can the robot get a 5 kg book off a shelf?"]
      - fact: "Basket: eight books at most."
        answers: ["Can it bring a dozen novels in one go?", "Will five books fit in its basket?"]
        leaves: ["Can the robot's basket be taken off?"]
      - fact: "Output: text on a screen only; no loudspeaker."
        answers: ["Can the robot read a story aloud?", "How does it communicate with readers?"]
        leaves: ["How large is the text on its screen?"]
      - fact: "Finds books by their radio tags; untagged items are invisible to it."
        answers: ["Can it locate a pamphlet that has no tag?"]
        leaves: ["From how far away can it read a radio tag?"]
      - fact: "Backs out of an aisle whenever a reader enters."
        answers: ["Should the robot squeeze past a person between the shelves?",
          "What does it do when someone comes down its aisle?"]
        leaves: ["Can the robot fit down an aisle 60 cm wide?"]
    domain:
      - fact: "Fiction is on the second floor and science on the third."
        answers: ["Where are the detective novels?", "Which floor has the physics books?"]
        leaves: ["Should a science book be fetched as well?", "Which floor has the history books?"]
      - fact: "Reference works may not leave the building."
        answers: ["Can I take the encyclopaedia home?"]
        leaves: ["Which reference work should be fetched?", "Can I photocopy pages of the encyclopaedia?"]
      - fact: "Books are lent for three weeks."
        answers: ["When is a borrowed book due back?", "Is a book overdue after ten days?"]
        leaves: ["How much is the fine for an overdue book?", "When is a borrowed laptop due back?"]
      - fact: "A member may have up to 12 items on loan."
        answers: ["May one person borrow twenty books at once?"]
        leaves: ["How many items should be put on your loan card today?", "May one member reserve twenty books at once?"]
      - fact: "Books fetched for readers are scanned at the north desk; the south desk is for returns."
        answers: ["Which desk for scanning: north or south?"]
        leaves: ["Which desk for joining the library: north or south?", "Is the north desk staffed at lunchtime?"]
      - fact: "Damaged books are given to Mr Adeyemi in the bindery."
        answers: ["Who repairs a volume with a torn spine?"]
        leaves: ["Who repairs a damaged microfilm reader?", "How long does the bindery take to mend a book?"]
    common: ["Should pages be torn out of a library book?", "Does water damage paper?",
          "Which comes first in the alphabet, B or T?",
      "Must a borrowed book be given back?", "Is it safe to climb up a bookcase?", "Should one shout in a reading room?",
      "What does an atlas contain?", "Must a book be taken off the shelf before it is carried away?"]
    human: ["What genre do you enjoy?", "How many books would you like?", "Should it be large print?",
      "How long should the book be?", "What language should it be in?", "Where are you sitting?",
          "Have you read this author before?",
      "Which floor are the maps on?", "How long are DVDs lent for?", "Are you after fiction or science?",
      "Who is told about a damaged chair?",
      "How quickly does the robot travel?", "Where does it recharge?",
      "Which one: novel, comic or magazine?", "Which copy: hardback or paperback?"]
    wishes:
      - request: "Bring a crime novel and some magazines to the window seat"
        settles: ["How many novels should be fetched?", "What genre is wanted?", "Where should they be brought?"]
        leaves: ["How many magazines should be fetched?", "Should it be large print?"]
      - request: "3 magazines and a few large-print novels please"
        settles: ["How many magazines should be fetched?", "Should it be large print?"]
        leaves: ["How many novels should be fetched?", "What genre is wanted?", "Where should they be brought?"]
      - request: "Find me fantasy novels in Spanish, no hardbacks"
        settles: ["What genre is wanted?", "What language should they be in?", "Should hardbacks be included?"]
        leaves: ["How many novels should be fetched?", "Where should they be brought?"]

  # Gym
  - request: "Lay out equipment for my workout"
    robot:
      - fact: "Spot-On lifts up to 30 kg and carries one piece of kit per trip."
        answers: ["Can the robot move a 40 kg kettlebell?", "Can it bring a mat and a ball together?"]
        leaves: ["How long does the robot need for one trip with a kettlebell?"]
      - fact: "It knows how to fetch, wipe down, count repetitions and run a timer, and nothing more."
        answers: ["Can the robot repair a treadmill?", "Can it keep count of my squats?"]
        leaves: ["How many repetitions should the robot count?"]
      - fact: "It is not built to support a person's weight."
        answers: ["Can I lean on the robot while I stretch?"]
        leaves: ["How much does the robot itself weigh?"]
      - fact: "It stays out of wet areas."
        answers: ["Can the robot take a towel into the showers?", "Should it go into the steam room?"]
        leaves: ["How does the robot detect a wet area?"]
      - fact: "If it sees someone fall, it sounds an alarm and pages a trainer."
        answers: ["What should the robot do when a member collapses?"]
        leaves: ["How loud is the robot's alarm?"]
      - fact: "A full recharge takes it two hours."
        answers: ["How long is the robot on the charger?"]
        leaves: ["How long does the robot run after a full recharge?"]
    domain:
      - fact: "Free weights are racked along the mirror wall."
        answers: ["Where are the dumbbells?"]
        leaves: ["Which free weights should be laid out?", "How heavy is the biggest dumbbell on the rack?"]
      - fact: "Cardio machines are limited to 30 minutes per person."
        answers: ["May I stay on the treadmill for an hour?", "What is the time limit on the exercise bike?"]
        leaves: ["How many minutes would you like on the treadmill?", "What is the time limit on the squat rack?"]
      - fact: "Mats are cleaned with the green spray and metal with the clear one."
        answers: ["Which spray for a steel bar: green or clear?", "What is used to clean a yoga mat?"]
        leaves: ["Where is the green spray kept?", "Which spray for a leather punchbag: green or clear?"]
      - fact: "Members' own workouts are set up in the lower hall; the upper hall is for classes."
        answers: ["Which hall: upper or lower?"]
        leaves: ["How many people does the upper hall hold?", "Should music be played in the hall during the workout?"]
      - fact: "Nobody under 16 may use barbells."
        answers: ["Is a 13-year-old allowed to lift a barbell here?"]
        leaves: ["Should a barbell be set out?", "Is a 13-year-old allowed on the rowing machine here?"]
      - fact: "Chalk is forbidden throughout the gym."
        answers: ["Can I chalk my hands for deadlifts?"]
        leaves: ["Can I use lifting straps for deadlifts here?", "What is the penalty for using chalk in this gym?"]
    common: ["Should both ends of a barbell carry the same load?", "Is it safe to leave a weight on a treadmill belt?",
      "Must a mat be unrolled before it is used?", "Which is heavier, 5 kg or 15 kg?", "Does hard exercise make people sweat?",
      "Should dumbbells be thrown to people?", "Can a ball roll off a bench?", "Is a frayed cable safe to pull on?"]
    human: ["What are you training today?", "How heavy should the weights be?", "Should a bench be included?",
      "How long should the rests be?", "Do you have any injuries?", "Is a friend joining you?", "When do you want to begin?",
      "Where are the skipping ropes?", "What is the time limit in the sauna?", "Which cardio machine do you like best?",
      "How old must you be to use the pool here?",
      "How wide is Spot-On?", "Can the robot pair with a smartwatch?",
      "Which band: light, medium or heavy?", "Which mat: purple or grey?"]
    wishes:
      - request: "Put out two 12 kg kettlebells and a mat"
        settles: ["How many kettlebells are needed?", "How heavy should the kettlebells be?", "How many mats are needed?"]
        leaves: ["How long should the timer run?", "When do you want to begin?"]
      - request: "kettlebells and 3 mats, no bench, timer on 25 minutes"
        settles: ["How many mats are needed?", "Should a bench be included?", "How long should the timer run?"]
        leaves: ["How many kettlebells are needed?", "How heavy should the kettlebells be?"]
      - request: "I start at six, get me mats, a bench and one kettlebell"
        settles: ["When do you want to begin?", "Should a bench be included?", "How many kettlebells are needed?"]
        leaves: ["How many mats are needed?", "How heavy should the kettlebells be?"]

  # Hair salon
  - request: "Get things ready for my next client"
    robot:
      - fact: "The salon assistant never touches a client."
        answers: ["Can the robot shampoo someone's hair?", "Should it give the customer a scalp massage?"]
        leaves: ["Can the robot greet a client by name?"]
      - fact: "Its scale is accurate to one gram, and its whisk mixes up to 200 g at a time."
        answers: ["Can it blend 350 g of colour in a single batch?", "How exact is the robot's weighing?"]
        leaves: ["How long does the whisk take to mix a batch?"]
      - fact: "Its rubber fingers must not hold anything hotter than 60 degrees."
        answers: ["Can the robot grab a curling iron's barrel at 180 degrees?", "Can it hold a towel at 40 degrees?"]
        leaves: ["Can its rubber fingers hold something as thin as a hairpin?"]
      - fact: "A brush under its base sweeps the floor as it moves."
        answers: ["Is the robot able to clear up hair clippings?"]
        leaves: ["How often is the robot's brush replaced?"]
      - fact: "It has no access to the booking system."
        answers: ["Can the robot move an appointment to Friday?"]
        leaves: ["Would you like a gap left before your next booking?"]
    domain:
      - fact: "Tint is mixed with developer at one part to two."
        answers: ["How much developer goes with 30 g of tint?", "What is the mixing ratio for tint here?"]
        leaves: ["Which shade of tint should be mixed?", "What is the mixing ratio for bleach powder here?"]
      - fact: "Combs and scissors soak in disinfectant for 15 minutes between clients."
        answers: ["Is a two-minute dip enough for a comb?", "How long are scissors disinfected?"]
        leaves: ["Which scissors should be laid out?", "Where is the disinfectant for the combs kept?"]
      - fact: "Black towels are for colouring; white towels are for everything else."
        answers: ["Which towel for a dye job: black or white?", "What colour of towel is used for a plain trim?"]
        leaves: ["Should the towels be warmed?", "Where do I find the black towels?"]
      - fact: "Gowns hang behind the reception screen."
        answers: ["Where do I find a gown?"]
        leaves: ["What size of gown should be put out?", "Where do I find a neck strip?"]
      - fact: "A patch test is required at least 48 hours before any colour."
        answers: ["Can a client who was skin-tested this morning be dyed today?"]
        leaves: ["Has the next client had a patch test?", "What does a patch test cost here?"]
      - fact: "Low stock is reported to Yasmin."
        answers: ["Who should know that the shampoo is nearly gone?"]
        leaves: ["Who should know that a hairdryer is broken?", "How many bottles of shampoo are in stock?"]
      - fact: "The salon is closed on Sundays and Mondays."
        answers: ["Can a client come in on a Monday?"]
        leaves: ["Can a client come in at 8 pm on a Thursday?", "Which day would the client like to come in next?"]
    common: ["Is it safe to use a hairdryer in a basin of water?", "Can hair dye stain clothes?",
      "Should the last client's hair be cleared off the chair?", "Should shampoo be rubbed into the eyes?",
      "Must a tube be uncapped before it is squeezed?", "Can hot straighteners burn skin?",
      "Which dries hair: a comb or a blow-dryer?", "Should hairspray be used next to a flame?"]
    human: ["What is the client having done?", "Which shade do they want?", "Should a drink be offered?",
      "Should foils be laid out?", "How high should the chair be set?", "Which brand of conditioner do you want?",
      "Does the client have any allergies?",
      "Where do the spare aprons hang?", "How long do rollers soak?", "How many towels do you want?",
      "What time does the salon close on Saturdays?",
      "How noisy is the robot?", "Can it reach a shelf at 1.9 m?",
      "Which brush: round or flat?", "Which chair: first, second or third?"]
    wishes:
      - request: "Set up chair 2 for highlights with thirty foils and some clips"
        settles: ["Which chair should be prepared?", "What is the client having done?", "How many foils are needed?"]
        leaves: ["How many clips are needed?", "When does the client arrive?"]
      - request: "Client in 10 min for a trim, 4 clips, no drink"
        settles: ["When does the client arrive?", "How many clips are needed?", "Should a drink be offered?"]
        leaves: ["Which chair should be prepared?", "Which brand of conditioner should be put out?"]
      - request: "put foils and a bowl by the window chair"
        settles: ["Which chair should be prepared?", "How many bowls are needed?"]
        leaves: ["How many foils are needed?", "Should a drink be offered?", "When does the client arrive?"]

  # Primary school
  - request: "Prepare the classroom for art"
    robot:
      - fact: "Pip is 1.1 m tall and reaches no higher than its own head."
        answers: ["Can the robot peg pictures on a line 2 m up?", "How tall is the robot?"]
        leaves: ["How wide is Pip?"]
      - fact: "Pip hands out supplies, pours liquids and wipes tables; it cannot cut or write."
        answers: ["Can the robot snip out paper stars?", "Can it fill the water pots?"]
        leaves: ["Can Pip pour from a five-litre bottle?"]
      - fact: "Pip freezes when a child touches it and carries on once the child lets go."
        answers: ["What should happen if a pupil grabs the robot's arm?"]
        leaves: ["Can Pip tell which child has touched it?"]
      - fact: "Pip obeys staff only."
        answers: ["Should the robot do what a pupil tells it?", "Will it take orders from a teacher?"]
        leaves: ["How does Pip recognise a member of staff?"]
      - fact: "Pip's tray has room for six jars."
        answers: ["Can it carry ten jars at a time?"]
        leaves: ["How many sheets of paper fit on Pip's tray?"]
      - fact: "Pip cannot work door handles."
        answers: ["Can the robot let itself into a closed room?"]
        leaves: ["Can Pip fit through a door 60 cm wide?"]
    domain:
      - fact: "Paints and brushes are in the yellow cupboard."
        answers: ["Where are the watercolours?"]
        leaves: ["Which kind of paint should be used?", "How many brushes are in the yellow cupboard?"]
      - fact: "Children under seven use round-tipped scissors only."
        answers: ["May five-year-olds have pointed scissors here?"]
        leaves: ["Should scissors be put out for this lesson?", "Where are the round-tipped scissors?"]
      - fact: "Art things are filled and rinsed at the deep sink; the small sink is for drinking water."
        answers: ["Which sink: deep or small?"]
        leaves: ["Does the deep sink have hot water?", "Which sink for washing football boots: deep or small?"]
      - fact: "Glitter is not allowed anywhere in the school."
        answers: ["Should glitter be put out?"]
        leaves: ["Are balloons allowed in the school?", "In which year did the school ban glitter?"]
      - fact: "Clay models dry on the windowsill for three days."
        answers: ["Can a clay pot made yesterday go home today?", "Where is clay work left to harden?"]
        leaves: ["How much clay should each child get?", "Where are wet paintings left to dry?"]
      - fact: "Broken furniture is reported to Mr Boyle, the caretaker."
        answers: ["Who should be told about a snapped table leg?"]
        leaves: ["Who should be told about a broken laptop?", "Should the furniture be rearranged for the lesson?"]
    common: ["What colour do blue and yellow paint make?", "Should children drink the brush water?",
      "Does paint dry out if the lid is left off?", "Must table covers go down before the painting starts?",
      "Is it safe to leave a puddle on the floor?", "Should wet paintings be piled on top of each other?",
      "Does an apron help keep clothes clean?", "Is it safe to give small children razor blades?"]
    human: ["How many pupils are there today?", "What will the class be making?", "Which colours should be put out?",
      "Should the tables be pushed together?", "What size should the paper be?", "When does your lesson start?",
      "Is any child left-handed?",
      "Where are the glue sticks?", "How long does papier-mache stay on the windowsill?", "Do you want thick or thin brushes?",
      "Who is told about a lost coat?",
      "How heavy is Pip?", "Can the robot play music?",
      "Which one: crayons, chalk or paint?", "Where: floor, easels or tables?"]
    wishes:
      - request: "Set up watercolours for 24 children, without easels"
        settles: ["How many pupils are there?", "Which kind of paint should be used?", "Should easels be set up?"]
        leaves: ["How long is the lesson?", "What size should the paper be?"]
      - request: "Forty minutes of art today: five easels, A3 paper and sponges"
        settles: ["How long is the lesson?", "How many easels are needed?", "What size should the paper be?"]
        leaves: ["How many sponges are needed?", "Which kind of paint should be used?"]
      - request: "put out poster paint, easels and a sponge"
        settles: ["Which kind of paint should be used?", "Should easels be set up?", "How many sponges are needed?"]
        leaves: ["How many easels are needed?", "How many pupils are there?"]

  # Ice-cream stand
  - request: "Serve me an ice cream"
    robot:
      - fact: "The kiosk arm can scoop, sprinkle and drizzle. It has no blender and no knife."
        answers: ["Can the robot slice a banana?", "Is it able to pour sauce over the top?"]
        leaves: ["Which sauce should the robot drizzle on top?"]
      - fact: "It balances at most three scoops on a cone."
        answers: ["Can the robot stack five scoops on one cone?", "Can it manage a double cone?"]
        leaves: ["Can the robot fit five scoops in a cup?"]
      - fact: "It takes contactless payment only."
        answers: ["Can I pay the robot with coins?"]
        leaves: ["Would you like a receipt for the payment?"]
      - fact: "It rinses its scoop after every flavour."
        answers: ["Should the robot go straight from mint to vanilla without rinsing?", "When does it wash its scoop?"]
        leaves: ["How hot is the water it rinses its scoop in?"]
      - fact: "It shuts down when the air is above 38 degrees."
        answers: ["Will the robot keep working in 42 degree heat?"]
        leaves: ["Will the robot keep working in heavy rain?"]
    domain:
      - fact: "One scoop weighs 70 g."
        answers: ["How many grams are in a double?", "How big is a scoop here?"]
        leaves: ["How many scoops should go in the cone?", "How many grams are in a portion of whipped cream?"]
      - fact: "Our sorbets contain no dairy; all our other flavours do."
        answers: ["Is there milk in the mango sorbet?", "Is the stand's chocolate ice cream dairy-free?"]
        leaves: ["Should it be sorbet or dairy ice cream?", "Is there egg in the mango sorbet?"]
      - fact: "Toppings with nuts are kept apart in the red-lidded tubs."
        answers: ["Where are the chopped almonds?"]
        leaves: ["Should it come with chopped nuts or without?", "Where are the fruit toppings?"]
      - fact: "Ice creams are handed out at the right hatch and drinks at the left."
        answers: ["Which hatch: left or right?"]
        leaves: ["Which hatch for crepes: left or right?", "What time does the right hatch close?"]
      - fact: "A dropped ice cream is replaced free of charge."
        answers: ["Must a child pay again after her cone falls on the ground?"]
        leaves: ["Is a spilled drink replaced free of charge?", "Would you like a different flavour to replace the dropped one?"]
      - fact: "An opened tub is thrown out after five days."
        answers: ["Can a tub opened a week ago be served?", "How long is an open tub kept?"]
        leaves: ["How long is an open pack of wafers kept?", "How many litres are in a tub?"]
      - fact: "If the freezer gets warmer than minus 12, phone Luca."
        answers: ["Who is called when the freezer is failing?"]
        leaves: ["Who is called when the till is failing?", "How often is the freezer defrosted?"]
    common: ["Does ice cream melt in the sun?", "Should a filled cone be held upside down?",
      "Must the lid come off before scooping?", "Should a cone that fell on the pavement be served?",
      "Is it safe to give peanuts to someone with a peanut allergy?", "Is a wafer cone edible?",
      "Which goes in the cup first: the ice cream or its topping?", "Should the freezer be left standing open?"]
    human: ["Which flavour would you like?", "How many scoops?", "Should sprinkles be added?", "Should it come in a cone?",
      "How much sauce should go on it?", "Do you have any allergies?", "Are you eating it here?",
      "Where are the napkins kept?", "How long is an opened bottle of sauce kept here?", "Which sorbet is your favourite?",
      "Would you like a topping with nuts?",
      "How many seconds does the robot need per serving?", "Does the robot speak Italian?",
      "Which one: vanilla, mint or strawberry?", "Which sauce: toffee or chocolate?"]
    wishes:
      - request: "Two scoops of pistachio in a cup, no sprinkles"
        settles: ["How many scoops should be served?", "Which flavour is wanted?", "Should sprinkles be added?"]
        leaves: ["Should sauce be added?", "Are you eating it here?"]
      - request: "a vanilla cone with sprinkles and wafers"
        settles: ["How many cones are wanted?", "Which flavour is wanted?", "Should sprinkles be added?"]
        leaves: ["How many scoops should be served?", "How many wafers should be added?"]
      - request: "4 cones to take away, one wafer each, without sauce"
        settles: ["How many cones are wanted?", "How many wafers should be added?", "Should sauce be added?"]
        leaves: ["How many scoops should be served?", "Which flavour is wanted?", "Should sprinkles be added?"]
