# Model-written and model-labelled.
version: 1
settings:
  - request: "Take these supplies up to the ward"
    robot:
      - fact: "Base: four small castors; level floors only, no steps."
        answers: ["Can the robot take the staircase if the lift is out?", "Could it hop up a kerb?"]
        leaves: ["How wide a gap in the floor can its castors cross?"]
      - fact: "Total payload must not exceed 35 kg."
        answers: ["Can it take five 10 kg cartons of saline in one go?", "How heavy a load is too much for it?"]
        leaves: ["What is the longest parcel the robot can carry?"]
      - fact: "Pulls over to the wall whenever a bed or wheelchair approaches."
        answers: ["Who has right of way, the robot or a wheeled patient?",
          "Should it hold the middle of the corridor as a bed comes through?"]
        leaves: ["How long does it wait by the wall after a bed has passed?"]
      - fact: "Drawers unlock by staff badge and by nothing else."
        answers: ["Could a visitor help himself to what is inside?", "Does a nurse need to type a PIN to get the goods out?"]
        leaves: ["How many drawers does the robot have?"]
      - fact: "Has no arms or grippers; porters load and unload it."
        answers: ["Can the robot take a box down from a shelf?", "Is it able to turn a door knob?"]
        leaves: ["Which porter is to unload it on this trip?"]
    domain:
      - fact: "Blood products travel at 4 degrees Celsius."
        answers: ["How cold should a bag of red cells be on the way?",
          "Is room temperature right for transporting donor blood?"]
        leaves: ["Should any blood products go up on this trip?", "How long may a bag of blood spend in transit?"]
      - fact: "All bed linen is stocked in bay C of the basement."
        answers: ["Where do I find pillowcases?", "Which floor has the spare sheets?"]
        leaves: ["Should extra bed linen be added to this delivery?", "Which bay are the patient gowns stocked in?"]
      - fact: "Children's wards are closed to deliveries from 20:00 to 06:00."
        answers: ["May nappies be dropped off at paediatrics at midnight?",
          "How early can the kids' unit receive its morning stock?"]
        leaves: ["Should the children's ward be served first or last this afternoon?",
          "When is intensive care closed to deliveries?"]
      - fact: "Anything with a torn wrapper goes back to Central Stores unused."
        answers: ["What happens to a syringe whose packet has ripped?",
          "May a dressing in split packaging be left for the nurses to use?"]
        leaves: ["Should a replacement be ordered for the item with the torn wrapper?", "Which form records a torn wrapper?"]
      - fact: "Only the charge nurse may sign for deliveries."
        answers: ["Can a student doctor put her name on the receipt?", "Whose signature is needed at handover?"]
        leaves: ["Would the charge nurse like a copy of the delivery note?", "Who may sign for a patient's valuables?"]
      - fact: "Magnet suite: no machines past the red line, without exception."
        answers: ["May the robot go over the red marking to reach the MRI scanner?",
          "How close to the MRI may a delivery cart get?"]
        leaves: ["Does the magnet suite want any supplies today?", "How strong is the magnet in the MRI suite?"]
    common: ["Must the goods be loaded before they can be delivered?",
      "Will a glass vial risk breaking if dropped on tiles?", "Should a used needle be given to another patient?",
      "Does a wet floor get slippery?", "Should a fire exit be blocked with boxes?",
      "Will loud noise disturb people who are asleep?", "Must a closed door be opened to pass through it?",
      "Will an uncapped bottle leak if laid on its side?"]
    human: ["Which ward do you want them sent to?", "Do you need gloves as well?", "How soon do you need them?",
      "Would you like a call when they arrive?", "How many cartons should go on this trip?",
      "Should the empty crates be brought back this time?", "Which item should be delivered first?",
      "Is this delivery to be repeated tomorrow?", "At what temperature do tissue samples travel?",
      "Where are the crutches stocked?", "When is the maternity ward closed to deliveries?",
      "Who is the charge nurse tonight?", "How long does the robot take to recharge?", "How tall is the robot?"]

  - request: "Get my prescription ready"
    robot:
      - fact: "Picks rigid cartons by suction; cannot grip or twist."
        answers: ["Can the robot unscrew a bottle cap?", "How does it keep hold of a box of tablets?"]
        leaves: ["What is the heaviest carton its suction can hold?"]
      - fact: "Reads barcodes only; no text recognition of any kind."
        answers: ["Can it make out a doctor's handwritten note?", "How does the machine tell one product from another?"]
        leaves: ["From how far away can it read a barcode?"]
      - fact: "Retries a failed scan twice, then pages the technician."
        answers: ["What happens if a code just will not read?", "Should it have a tenth go at a smudged barcode?"]
        leaves: ["Which technician gets paged today?"]
      - fact: "Permanently enclosed in the cabinet behind the counter."
        answers: ["Can the robot bring the bag out to my car?", "Could it tidy the shelves by the shop entrance?"]
        leaves: ["How often is the robot's cabinet cleaned?"]
      - fact: "Backup battery sustains full operation for 40 minutes."
        answers: ["Will it keep working through a ten-minute blackout?", "How long can it manage without mains power?"]
        leaves: ["How long does the backup battery take to recharge?"]
    domain:
      - fact: "Insulin and vaccines are held between 2 and 8 C."
        answers: ["How cold must a flu jab be kept?", "Is 20 degrees all right for the insulin stock?"]
        leaves: ["Should the insulin be supplied as pens or vials?", "How long does insulin keep once opened?"]
      - fact: "Uncollected medicines are returned to stock after 14 days."
        answers: ["Will my bag still be waiting in a month?", "How long do I have to pick it up?"]
        leaves: ["Should a reminder be sent about my uncollected medicine?", "Who returns uncollected medicines to stock?"]
      - fact: "Opioids are stored in the floor safe."
        answers: ["Where is the morphine?", "Does oxycodone sit on the open shelves?"]
        leaves: ["Who holds the key to the floor safe?", "Where are the antibiotics stored?"]
      - fact: "Customers aged 65 and over pay no dispensing fee."
        answers: ["Is a 72-year-old charged for having a prescription filled?", "From what birthday is the service free?"]
        leaves: ["Should the dispensing fee be shown separately on the receipt?", "Do students pay a dispensing fee?"]
      - fact: "Always issue the pack with the earliest expiry date."
        answers: ["Which box goes first, one good until May or one until June that year?",
          "Should the longest-lasting stock be handed out first?"]
        leaves: ["Should the expiry date be pointed out to the customer?", "How are packs past their expiry date disposed of?"]
      - fact: "Open Monday to Friday only."
        answers: ["Can I come by on Sunday?", "Does the pharmacy trade at weekends?"]
        leaves: ["Which weekday would suit best for collection?", "Does the pharmacy close for lunch on Fridays?"]
    common: ["Should medicine be left where toddlers can reach it?", "Can taking too many tablets be harmful?",
      "Must a bottle be opened before syrup is poured out?", "Should the label carry the right patient's name?",
      "Will pills scatter if an open jar is tipped over?", "Should one patient be handed another's medicine?",
      "Must the box be fetched before it is bagged?", "Will a paper label smudge or tear more easily when soaked?"]
    human: ["Would you rather wait or come back later?", "Do you want a text when it is ready?",
      "Which flavour of lozenge do you like?", "Would you like to talk to the pharmacist?",
      "Should the receipt be printed or emailed?", "Should a pack of plasters be added to the order?",
      "Who is to collect this order?", "Should this be paid by cash or by card?", "At what temperature are eye drops held?",
      "Where are the antihistamines stored?", "How much is the dispensing fee for a 40-year-old?",
      "What time does the shop open on Monday?", "How many packs can the robot pick in an hour?",
      "Which company services the robot?"]

  - request: "Help Mrs Adler settle in for the afternoon"
    robot:
      - fact: "Not built to bear any part of a person's weight."
        answers: ["Can the robot pull a resident up out of an armchair?", "May she lean on it while walking?"]
        leaves: ["Can the robot estimate a person's weight?"]
      - fact: "Speaks and understands English and Polish only."
        answers: ["Can it chat with a gentleman in Italian?", "Which languages can residents use with it?"]
        leaves: ["Should it speak English or Polish with Mrs Adler?"]
      - fact: "Knocks and awaits a reply before entering any bedroom."
        answers: ["Should it roll straight into her room unannounced?",
          "What does it do on reaching the door of a resident's sleeping quarters?"]
        leaves: ["How many times does it knock on a bedroom door?"]
      - fact: "On detecting a fall, summons the nurse and stays put."
        answers: ["What happens if it sees someone collapse to the floor?",
          "Should it carry on with its round after a resident takes a tumble?"]
        leaves: ["How quickly does the nurse arrive after a fall?"]
      - fact: "Camera images are processed live and never stored."
        answers: ["Can the family watch yesterday's footage from the robot?",
          "Does it keep pictures of the people it meets?"]
        leaves: ["What resolution are the camera images?"]
    domain:
      - fact: "Lounges are heated to 23 degrees all year."
        answers: ["How warm is the sitting room?", "Is the lounge thermostat turned down in spring?"]
        leaves: ["Would she like to spend the afternoon in the lounge?", "To what temperature is the dining room heated?"]
      - fact: "Only registered nurses may give out medication."
        answers: ["May a volunteer hand her an aspirin?", "Who is allowed to bring round the pills?"]
        leaves: ["Would she like water or juice with her medication?", "At what time is the afternoon medication given out?"]
      - fact: "Games and puzzles live in the oak sideboard."
        answers: ["Where is the chess set?", "Where should a finished jigsaw be put away?"]
        leaves: ["Which puzzle should be brought out for her?", "How many games are there in the sideboard?"]
      - fact: "Visitors are welcome from 10:00 until 19:00."
        answers: ["Can her son drop in at three in the afternoon?", "By when must relatives leave?"]
        leaves: ["Does she feel up to having visitors this afternoon?", "Where do visitors sign in?"]
      - fact: "No animals on the premises except guide dogs."
        answers: ["May her niece bring a kitten along?", "Can a blind guest come in with the Labrador that leads him?"]
        leaves: ["Would she like to meet the visiting guide dog?", "Where can a guide dog get a drink of water?"]
      - fact: "Naked flames are banned throughout the building."
        answers: ["May a scented candle be lit in her room?", "Can she strike a match indoors?"]
        leaves: ["Should a battery candle be put on her table?", "Are electric heaters banned in the building?"]
    common: ["Will a blanket help someone keep warm?", "Should a cable be left trailing across a walkway?",
      "Must a book be opened to be read?", "Can scalding tea burn the mouth?",
      "Will closing the curtains make the room darker?", "Should a chair be pulled away as someone sits down?",
      "Should socks go on before shoes?", "Can she press a call button that is out of her reach?"]
    human: ["Would you like to sit by the window?", "Do you fancy some company?", "Which programme do you want to watch?",
      "Do you feel like a nap?", "How loud should the radio be?", "Should the curtains be drawn?",
      "How many cushions should go behind her back?", "Which book should be read aloud?", "How warm are the bathrooms kept?",
      "Where are the knitting supplies?", "When does the hairdresser come?", "How many visitors may come at once?",
      "How much does the robot weigh?", "Can the robot make video calls?"]

  - request: "Look after the garden and the greenhouse"
    robot:
      - fact: "Housing and electronics are fully waterproof."
        answers: ["Will a downpour damage the robot?", "Does it need shelter when the sprinklers come on?"]
        leaves: ["What material is the robot's housing made of?"]
      - fact: "Cutter handles stems up to 15 mm thick."
        answers: ["Can it take off a 4 cm branch?", "Is a twig of half a centimetre within its ability?"]
        leaves: ["How often does the cutter need sharpening?"]
      - fact: "Blades stop whenever an animal comes within two metres."
        answers: ["What happens if a hedgehog wanders right up to it?", "Should it go on cutting with the cat alongside?"]
        leaves: ["How soon do the blades restart after an animal has gone?"]
      - fact: "Navigates by daylight camera; cannot operate in darkness."
        answers: ["Can the robot weed an unlit bed at midnight?", "Does it need light to find its way?"]
        leaves: ["How wide is the camera's field of view?"]
      - fact: "Arm reaches 1.2 m above the ground at most."
        answers: ["Can it pick apples hanging three metres up?", "How high can it prune?"]
        leaves: ["How much weight can the arm lift?"]
    domain:
      - fact: "Greenhouse roof vents open above 26 C and are otherwise shut."
        answers: ["How hot must it get under the glass before air is let in?",
          "Should the top windows be open at 18 degrees?"]
        leaves: ["Should the roof vents be washed today?", "How many roof vents does the greenhouse have?"]
      - fact: "No chemical pesticides or herbicides are used on this plot."
        answers: ["May the dandelions be sprayed with glyphosate?", "Is synthetic insect killer an option for the greenfly?"]
        leaves: ["Should the weeds on the plot be hoed or pulled by hand?", "Are chemical fertilisers used on this plot?"]
      - fact: "Citrus trees get rainwater only, from the butt."
        answers: ["Can the lemon be given a drink from the tap?", "What should the potted orange be watered with?"]
        leaves: ["How much rainwater does each citrus tree get?", "Should the citrus trees be moved onto the patio?"]
      - fact: "Hand tools hang inside the green shed."
        answers: ["Where is the trowel?", "Where do the secateurs go after use?"]
        leaves: ["Should the hand tools be oiled today?", "Where is the key to the green shed?"]
      - fact: "Hedges are left untouched from March through August for nesting."
        answers: ["May the privet boundary be clipped in May?", "Why is the hedge not trimmed in early summer?"]
        leaves: ["How low should the hedge be cut in autumn?", "In which months are the fruit trees left unpruned?"]
      - fact: "Seedlings under glass are misted at dawn and dusk only."
        answers: ["How many times a day do the young greenhouse plants get sprayed?",
          "Are the greenhouse seedlings due a misting at noon?"]
        leaves: ["Should the seedlings be potted on today?", "How often are the orchids misted?"]
    common: ["Will a potted plant die if it never gets water?", "Must a hole be dug before a tree is planted in it?",
      "Should the roots point down into the soil?", "Can a thrown stone break a pane of glass?", "Will cut grass grow back?",
      "Should boiling water be poured on seedlings?", "Does a watering can get heavier as it fills?",
      "Can rose thorns scratch skin?"]
    human: ["Which flowers would you like by the gate?", "Do you want some cut for a vase?",
      "What vegetables do you hope to grow this year?", "Would you mind a wild corner?",
      "What shape should the box bush be given?", "Should the lawn be mown in stripes?", "Where should the bird bath stand?",
      "How many tomatoes should be picked for tonight?", "At what temperature does the greenhouse heater come on?",
      "Where is the potting compost kept?", "How often are the cucumbers fed?", "How many litres does the water butt hold?",
      "How steep a slope can the robot climb?", "How long is the robot's warranty?"]

  - request: "See to the horses this evening"
    robot:
      - fact: "Overall width 110 cm; the frame does not fold."
        answers: ["Will the robot fit through a 90 cm doorway?", "How big a gap does it need to get through?"]
        leaves: ["What is the robot's overall length?"]
      - fact: "Never enters a stall while an animal is inside."
        answers: ["Should it muck out around a pony that is in its box?",
          "What must happen to the mare before the robot goes into her stall?"]
        leaves: ["How long does it take to clean an empty stall?"]
      - fact: "All-electric drive; no combustion engine."
        answers: ["Does it need topping up with diesel?", "Will it fill the barn with exhaust fumes?"]
        leaves: ["How powerful is its electric drive?"]
      - fact: "Fitted with a fork and a broom; has no fingers."
        answers: ["Can it do up the buckle on a halter?", "Has it anything to sweep the aisle with?"]
        leaves: ["How often is its broom replaced?"]
      - fact: "Rated for operation down to minus 10 C."
        answers: ["Can it work when it is two degrees below freezing?", "How cold is too cold for the machine?"]
        leaves: ["Up to what humidity is it rated to operate?"]
    domain:
      - fact: "Hay is soaked for 30 minutes before feeding."
        answers: ["Is the forage given dry?", "How long does a haynet sit in the tub?"]
        leaves: ["How much hay does each horse get?", "Should the mare have extra hay tonight?"]
      - fact: "All tack is locked in the room above the office."
        answers: ["Where is the bridle?", "Do saddles stay out in the aisle?"]
        leaves: ["Should the tack be polished this evening?", "Who has the key to the tack room?"]
      - fact: "Treats of any kind are forbidden on this yard."
        answers: ["May the gelding have a sugar lump as a reward?", "Can children spoil the ponies with peppermints?"]
        leaves: ["Are dogs forbidden on this yard?", "Who put the ban on treats in place?"]
      - fact: "The farrier calls every sixth Tuesday."
        answers: ["How often are the horses seen for shoeing?", "On which weekday does the person who fits horseshoes come?"]
        leaves: ["Should the gelding be booked in with the farrier?", "How much does the farrier charge?"]
      - fact: "Stallions are always turned out alone."
        answers: ["Can the stallion share a field with two mares?", "How many companions go in the paddock with a stallion?"]
        leaves: ["Should the stallion be turned out with a rug or without?", "For how many hours are stallions turned out?"]
      - fact: "Report any sign of illness to Marta at once."
        answers: ["Who needs to know if a foal is coughing?", "Can news of a feverish horse wait until morning?"]
        leaves: ["Should Marta be told of an illness by call or by text?", "Who should a broken fence be reported to?"]
    common: ["Do horses need drinking water?", "Can a horse wander off through an open gate?",
      "Should anyone smoke beside dry straw?", "Will a sudden bang startle a horse?",
      "Must the saddle go on before the rider sits in it?", "Will a bucket with a hole in it stay full?",
      "Should nails be left lying in the bedding?", "Can a kick from a horse injure someone?"]
    human: ["Which horse will you ride tomorrow?", "Do you want a photo once they are settled?",
      "Would you like to do the grooming yourself?", "When do you plan to arrive in the morning?",
      "Should the mane be plaited for tomorrow?", "Which colour of saddle cloth should be laid out?",
      "Should the radio be left playing tonight?", "Which pony should be got ready for the guest?",
      "How long is sugar beet soaked?", "Where are the wheelbarrows kept?", "How often does the vet call?",
      "What is Marta's phone number?", "How much can the robot's fork lift?",
      "How many hours does the robot run on a charge?"]

  - request: "Show us round the museum"
    robot:
      - fact: "Top travel speed is 3 km/h."
        answers: ["Can the robot keep up with someone jogging at 8 km/h?", "How fast does the guide go?"]
        leaves: ["How far does it take to stop from top speed?"]
      - fact: "Output is by loudspeaker only; there is no display."
        answers: ["Can it show subtitles to a deaf visitor?", "Could it bring up a map on a screen?"]
        leaves: ["How loud should the loudspeaker be for this group?"]
      - fact: "Keeps at least one metre from every exhibit."
        answers: ["Should it pull up 20 cm from a statue?", "How near does it get to the paintings?"]
        leaves: ["How far does it keep from visitors?"]
      - fact: "Mapped for the ground floor only; cannot travel elsewhere."
        answers: ["Can it take us to the upstairs galleries?", "Will the guide come down to the basement with us?"]
        leaves: ["When was its map of the ground floor last updated?"]
      - fact: "Returns to the foyer when left alone for three minutes."
        answers: ["What happens if the whole group wanders off for good?",
          "Where should I look for it ten minutes after everyone abandoned it?"]
        leaves: ["Which route does it take back to the foyer?"]
    domain:
      - fact: "Photography is allowed everywhere, but never with flash."
        answers: ["May I take a snap of the mummy by natural light?", "Can I fire my camera's strobe in a dim room?"]
        leaves: ["Should a group photograph be taken at the end?", "Is sketching allowed in the galleries?"]
      - fact: "Admission is free for anyone under 16."
        answers: ["Does a nine-year-old need to pay?", "At what age do children start being charged?"]
        leaves: ["Is admission free for pensioners?", "Should the admission tickets be kept as souvenirs?"]
      - fact: "All ceramics are displayed in the east wing."
        answers: ["Where are the porcelain vases?", "Which way for Greek pottery, east or west?"]
        leaves: ["Should the ceramics be included in this tour?", "How old are the ceramics in the east wing?"]
      - fact: "No food or drink beyond the ticket desk."
        answers: ["Can I finish my sandwich in the galleries?", "May a coffee be carried round the exhibits?"]
        leaves: ["Would the group like to go for a drink after the tour?", "Where is the nearest place to buy food?"]
      - fact: "Bags over 40 cm long must be left in the cloakroom."
        answers: ["Can I keep my 70 cm rucksack with me?", "What do I do with a metre-long suitcase?"]
        leaves: ["How much does the cloakroom charge per bag?", "Do you want to leave your small handbag in the cloakroom too?"]
      - fact: "The textile gallery is held at 18 C and 50 percent humidity."
        answers: ["How warm is the room with the fabrics?", "How moist is the air where textiles are shown?"]
        leaves: ["How long should we spend in the textile gallery?", "How bright is the lighting in the textile gallery?"]
    common: ["Should visitors scribble on the paintings?", "Will an ancient vase likely break if knocked onto stone?",
      "Must you enter a building before touring its rooms?", "Can paintings be seen in total darkness?",
      "Should a small child be left behind when the group moves on?", "Will shouting disturb other visitors?",
      "Does seeing more rooms at the same pace take longer?", "Should people leave when the building is on fire?"]
    human: ["Which period interests you most?", "How much time do you have?", "Have you been here before?",
      "Would you like a rest halfway?", "How detailed should the commentary be?", "Should this tour end at the gift shop?",
      "Which exhibit should the group see first?", "Should a quiz be included for the children?",
      "How much is an adult ticket?", "Where are the coins displayed?", "How warm is the sculpture hall kept?",
      "When does the cloakroom close?", "Which languages does the robot speak?", "In what year was the robot built?"]

  - request: "Set the stage for tonight's rehearsal"
    robot:
      - fact: "Tows scenery weighing up to 200 kg."
        answers: ["Can the robot haul a half-tonne staircase?", "Is a 60 kg sofa light enough for it to pull?"]
        leaves: ["How fast does it move when towing scenery?"]
      - fact: "Freezes in place whenever the stage lights black out."
        answers: ["Should it keep rolling when everything goes dark?", "What does it do if the lighting is suddenly killed?"]
        leaves: ["How long after the lights return does it move again?"]
      - fact: "Floor-bound; cannot climb or reach above 1.5 m."
        answers: ["Can it go up a ladder?", "Could it adjust a lamp hanging six metres overhead?"]
        leaves: ["How much floor space does the robot take up?"]
      - fact: "Takes commands solely from the stage manager's handset."
        answers: ["Will it obey an actor who shouts at it?", "How is it given its cues?"]
        leaves: ["What is the range of the stage manager's handset?"]
      - fact: "Parks scenery to within 5 mm of the mark."
        answers: ["How precise is its positioning?", "Might it leave a table ten centimetres off its spot?"]
        leaves: ["How long does it take to park a piece of scenery?"]
    domain:
      - fact: "Prop weapons stay locked in the cage under the stage."
        answers: ["Where are the swords?", "Can the fake pistol be left lying in the wings overnight?"]
        leaves: ["Should the prop weapons be brought out for tonight?", "Who has the key to the weapons cage?"]
      - fact: "Act one marks are yellow tape; act two marks are blue."
        answers: ["Which colour shows where furniture stands in the opening act?",
          "What does a blue cross on the floor mean?"]
        leaves: ["Should act one or act two be set first?", "Which brand of tape is used for the marks?"]
      - fact: "No pyrotechnics or live fire in this house."
        answers: ["May a real torch be set alight in the finale?", "Are indoor fireworks an option?"]
        leaves: ["Should the fire be suggested by red lights or a projection?", "Are haze machines allowed in this house?"]
      - fact: "The audience is admitted 30 minutes before curtain."
        answers: ["When do doors open for an eight o'clock show?", "Can spectators take their seats an hour early?"]
        leaves: ["Should music play while the audience is admitted?", "How long before curtain must the cast arrive?"]
      - fact: "Only Devi is authorised to operate the trapdoor."
        answers: ["May the director open the hatch in the stage floor himself?", "Who works the trap?"]
        leaves: ["Should the trapdoor be used in tonight's rehearsal?", "How much weight can the trapdoor bear?"]
      - fact: "The stage must be vacated by 22:30 every night."
        answers: ["Can we run scenes on the boards until midnight?", "How late may the cast keep using the stage?"]
        leaves: ["Should the cast get a warning before the stage has to be vacated?",
          "By when must the dressing rooms be vacated?"]
    common: ["Must the curtain be open for the audience to see behind it?", "Can someone fall through an open trapdoor?",
      "Should broken glass be left where dancers go barefoot?", "Will wet paint mark a costume that brushes it?",
      "Must a table be in place before a vase is set on it?", "Will an unplugged mains lamp light up?",
      "Should a heavy flat be dropped on an actor?", "Will a tall wardrobe hide someone standing behind it?"]
    human: ["Which scene do you want to start with?", "Will you be rehearsing in costume?", "When would you like a break?",
      "Where do you want to sit while directing?", "How many chairs should be put out for tonight?",
      "Should the sofa face the audience or the side?", "What mood should the lighting have?",
      "Should the set be left standing afterwards?", "Where are the wigs stored?", "What colour are the act three marks?",
      "Who is authorised to run the sound desk?", "How long is the interval?", "How noisy are the robot's motors?",
      "Where does the robot recharge?"]

  - request: "Get the boat ready for a day out"
    robot:
      - fact: "All parts are immune to salt-water corrosion."
        answers: ["Will sea spray make the robot rust?", "Does brine eat away at its joints?"]
        leaves: ["Are its parts resistant to battery acid?"]
      - fact: "Sinks if dropped overboard; cannot swim."
        answers: ["Will it float if it goes over the side?", "Could it paddle out to fetch a lost fender?"]
        leaves: ["Does it send an alert if it goes overboard?"]
      - fact: "Clips to the rail whenever wind exceeds 20 knots."
        answers: ["What does it do in a 30-knot blow?", "Should it stay untethered when it is gusting 35 knots?"]
        leaves: ["How much load can its rail clip take?"]
      - fact: "Handles ropes from 8 to 18 mm in diameter."
        answers: ["Can it work a 3 cm hawser?", "What is the thinnest line it can manage?"]
        leaves: ["Which knots can it tie in a rope?"]
      - fact: "Has no access to the helm or engine controls."
        answers: ["Can the robot steer us out of the harbour?", "Is it able to open the throttle?"]
        leaves: ["Can the robot check the engine's oil level?"]
    domain:
      - fact: "The vessel is licensed for eight persons including crew."
        answers: ["Can ten of us go?", "How many may be aboard at once?"]
        leaves: ["Should a hired crew member come along today?", "When does the vessel's licence expire?"]
      - fact: "The boat has a draught of 1.6 m."
        answers: ["Will we touch bottom in one metre of water?", "How far below the surface does the keel go?"]
        leaves: ["What is the draught of the dinghy?", "How wide is the boat?"]
      - fact: "All emergency gear is under the port cockpit seat."
        answers: ["Where are the distress flares?", "Which side is the first-aid kit stowed on?"]
        leaves: ["Should the guests be shown the emergency gear before or after coffee?",
          "When was the emergency gear last inspected?"]
      - fact: "Under-twelves wear life jackets at all times aboard."
        answers: ["May a six-year-old take off her buoyancy vest while we are anchored?",
          "What must a toddler have on while on deck?"]
        leaves: ["Which colour of life jacket would the child like?", "How many life jackets are aboard?"]
      - fact: "Marina speed limit: 4 knots."
        answers: ["Is it all right to pass the marina pontoons at seven knots?", "How fast may we go inside the marina?"]
        leaves: ["What is the speed limit in the estuary?", "What is the fine for speeding in the marina?"]
      - fact: "The engine takes diesel only."
        answers: ["Can the tank be topped up with petrol?", "What should we ask for at the fuel dock?"]
        leaves: ["Should extra diesel be bought today?", "How much diesel does the engine burn in an hour?"]
    common: ["Must the mooring lines be untied before sailing away?", "Will a hole below the waterline let water in?",
      "Should the anchor be attached before it is thrown over?", "Can a wet deck be slippery?",
      "Is seawater good for quenching thirst?", "Will an engine run with no fuel?", "Should rubbish be thrown into the sea?",
      "Can loose things slide about when the boat tilts?"]
    human: ["Where would you like to sail to?", "Do you plan to swim?", "How many friends are you bringing?",
      "When do you want to be back?", "Should fishing rods be put aboard?", "What should be packed for lunch?",
      "Should the sun awning be put up today?", "Which music should be playing on deck?", "How tall is the mast?",
      "Where are the charts stowed?", "How many litres does the fuel tank hold?", "What is the nightly fee at the marina?",
      "How long does the robot's battery last?", "Who made the robot?"]

  - request: "Help me get to my flight"
    robot:
      - fact: "Luggage deck takes two cases; riding on it is prohibited."
        answers: ["Can my son sit on the robot for the trip?", "Will it manage three suitcases at once?"]
        leaves: ["How many kilos can the luggage deck carry?"]
      - fact: "Works inside the terminal building only."
        answers: ["Can it follow me out to the open-air car park?", "Will it cross the tarmac to the aircraft steps?"]
        leaves: ["Where in the terminal does the robot recharge?"]
      - fact: "Receives live departure updates from the airport's system."
        answers: ["Will the robot know if my gate changes?", "Can it find out whether the plane is delayed?"]
        leaves: ["Should departure updates be read aloud or kept silent?"]
      - fact: "Stops and waits if its passenger drops five metres behind."
        answers: ["What happens if I cannot keep up?", "Should it press on when the traveller is ten metres back?"]
        leaves: ["How long will it wait for a passenger who has dropped behind?"]
      - fact: "No printer of any kind is fitted."
        answers: ["Can it give me a paper boarding pass?", "Could it run off a new luggage tag?"]
        leaves: ["Where is the nearest printer in the terminal?"]
    domain:
      - fact: "Cabin liquids are limited to 100 ml per container."
        answers: ["Can a half-litre shampoo go in my hand luggage?", "How big a perfume bottle may I carry on?"]
        leaves: ["Should the small liquids go in the cabin bag or the checked case?",
          "How many containers of liquid may I take into the cabin?"]
      - fact: "Gates close 20 minutes before departure."
        answers: ["Can I board if I turn up ten minutes before the flight leaves?",
          "What is the latest I can reach the gate for a noon flight?"]
        leaves: ["Would you like to be at the gate early or just in time?", "How long before departure do gates open?"]
      - fact: "All sports equipment is checked in at desk 40."
        answers: ["Where do I hand over my skis?", "Which counter takes golf clubs?"]
        leaves: ["How much does it cost to check in sports equipment?",
          "Should the sports equipment be wrapped before check-in?"]
      - fact: "Smoking is banned throughout the airport, indoors and out."
        answers: ["Is there a terrace where I can have a cigarette?", "May I light my pipe by the taxi rank?"]
        leaves: ["What is the fine for smoking at the airport?", "Is drinking alcohol banned in the airport?"]
      - fact: "Domestic flights leave from pier A, international from pier B."
        answers: ["Which way do I go if I am flying abroad?", "Which pier serves a trip within the country?"]
        leaves: ["How long is the walk to pier B?", "Should we go to the pier now or after a coffee?"]
      - fact: "Wireless internet is free for the first hour."
        answers: ["Will twenty minutes on the wifi cost me anything?", "How long can I stay online without paying?"]
        leaves: ["Should my phone be connected to the wireless internet?", "What is the name of the wireless network?"]
    common: ["Must passengers board before the plane takes off?", "Should a passport be thrown away before a trip abroad?",
      "Will clothes fall out of an open case held upside down?",
      "Should you carry a stranger's sealed package onto a plane?", "Does a suitcase get heavier as more is packed?",
      "Can you miss a flight by arriving after it has left?", "Should a trolley be pushed into people in a queue?",
      "Must a bag be put down to free the hand holding it?"]
    human: ["Which flight are you on?", "Do you want to do any shopping?", "Would you prefer a window seat?",
      "Are you hungry?", "Should there be a stop at the toilets on the way?", "How much money should be exchanged?",
      "Should the wait be spent in a cafe or at the gate?", "Should the coat be packed or carried?",
      "What is the weight limit for cabin bags?", "Where are pets checked in?", "How early do check-in desks open?",
      "How much does the second hour of wifi cost?", "Can the robot charge a phone?",
      "How many of these robots are in service?"]

  - request: "Fire and glaze my pots at the studio"
    robot:
      - fact: "Gripper tolerates surfaces up to 80 C."
        answers: ["Can the robot take out a bowl that is at 300 degrees?", "How hot a pot can it pick up?"]
        leaves: ["How wide does the gripper open?"]
      - fact: "Its only camera is monochrome."
        answers: ["Can it tell red from green by hue?", "Does the robot see in colour?"]
        leaves: ["How small a flaw can its camera make out?"]
      - fact: "Glazes by dipping only; carries no brush or sprayer."
        answers: ["Can it paint a fine portrait on a plate with brushstrokes?", "How does it get the coating onto a mug?"]
        leaves: ["How many seconds does it dip each pot for?"]
      - fact: "Rinses its fingers between one glaze and the next."
        answers: ["Should it go straight from the blue bucket to the white?", "What does it do when switching colours?"]
        leaves: ["Does it rinse its fingers in warm or cold water?"]
      - fact: "Sets any cracked piece aside, unfired, for its owner."
        answers: ["What happens if it finds a split in my vase?", "Should a fractured cup go into the kiln anyway?"]
        leaves: ["How is the owner told about a cracked piece?"]
    domain:
      - fact: "Stoneware is fired to 1240 C."
        answers: ["How hot does the kiln get for a stoneware jug?", "Is 900 degrees the right peak for stoneware?"]
        leaves: ["How long does a stoneware firing last?", "Should the stoneware be glazed all over or only inside?"]
      - fact: "The kiln chamber is 55 cm high."
        answers: ["Will a 70 cm vase stand upright in the firing?", "What is the tallest piece that could go in?"]
        leaves: ["Should my pots go in the kiln together or in two loads?", "How many shelves fit in the kiln chamber?"]
      - fact: "Every glaze in this studio is lead-free and food-safe."
        answers: ["Can I eat soup from a bowl coated in the house celadon?", "Is there any lead in the shiny black?"]
        leaves: ["Which glaze should go on the bowls?", "Are the studio's glazes frost-proof?"]
      - fact: "Firings start on Mondays and Thursdays only."
        answers: ["Can a load be started at the weekend?", "How many days a week is the kiln switched on afresh?"]
        leaves: ["Should my pots go in Monday's firing or Thursday's?", "At what hour do firings start?"]
      - fact: "Dust is removed by wet mopping, never by sweeping."
        answers: ["May I use a broom on the dried clay powder?", "How should the dusty floor be cleaned?"]
        leaves: ["How often is the floor mopped for dust?", "Where is the mop kept?"]
      - fact: "Finished work waits on the rack by the entrance."
        answers: ["Where do I collect my teapot once it is done?", "Should completed mugs be left in the back kiln room?"]
        leaves: ["Should the finished work be wrapped in paper?", "How long may finished work stay on the rack?"]
    common: ["Must a pot be shaped before it is fired?", "Will a bare hand be burnt inside a hot kiln?",
      "Can a ceramic bowl shatter on concrete?", "Should glaze be drunk?", "Will soft clay dent when squeezed?",
      "Does wet clay dry out in the open air?", "Should paper be stored in a working kiln?",
      "Will a cup with a hole in its base hold tea?"]
    human: ["Which colour do you like best?", "Are these a gift for someone?", "Which piece matters most to you?",
      "When would you like to pick them up?", "Should the finish be matt or glossy?",
      "Should the handles be a different colour?", "How many of the bowls should be left plain?",
      "Should the set match or each be different?", "To what temperature is porcelain fired?",
      "How wide is the kiln chamber?", "Where are the bags of clay kept?", "How much does a firing cost?",
      "What is the heaviest pot the robot can lift?", "How often is the robot calibrated?"]

  - request: "Sort out this load of recycling"
    robot:
      - fact: "Magnetic head lifts iron and steel, nothing else."
        answers: ["Can the magnet pick up an aluminium can?", "Will its magnetic tool raise a cast-iron pan?"]
        leaves: ["How many kilos of steel can the magnetic head lift?"]
      - fact: "Cannot detect objects smaller than 3 cm."
        answers: ["Will the robot notice a 5 mm bead?", "How tiny can a scrap be and still get spotted?"]
        leaves: ["From how far away can it detect an object?"]
      - fact: "Halts the belt on sighting any battery."
        answers: ["What happens if an AA cell comes along?",
          "Should the conveyor keep running when it spots a lithium pack?"]
        leaves: ["Who restarts the belt after a battery is found?"]
      - fact: "Mains-powered by fixed cable; has no battery."
        answers: ["Does it need breaks to recharge?", "Will it keep sorting with the electricity cut off?"]
        leaves: ["How long is its mains cable?"]
      - fact: "All of its sensors are optical."
        answers: ["Can it smell a leaking gas canister?", "Would it hear a worker shout?"]
        leaves: ["How often are its optical sensors cleaned?"]
    domain:
      - fact: "Glass bottles of every colour go in skip 4."
        answers: ["Where does an empty wine bottle made of green glass belong?",
          "Do brown and clear glass bottles need separating?"]
        leaves: ["Should any of the glass bottles be kept for home brewing?", "How often is skip 4 emptied?"]
      - fact: "Greasy paper and card are treated as general waste."
        answers: ["Can an oil-soaked chip wrapper be recycled here?", "Where does a butter-stained cake box end up?"]
        leaves: ["Is wax-coated card treated as general waste?", "Where is the general waste taken afterwards?"]
      - fact: "The site accepts no liquids of any kind."
        answers: ["Can I drop off used engine oil?", "Will they take a tin of runny paint?"]
        leaves: ["Which other site accepts liquids?", "Does the site accept mattresses?"]
      - fact: "Vehicles over 2.1 m tall cannot pass the entrance barrier."
        answers: ["Will a three-metre-high van get in?", "How much headroom is there at the gate?"]
        leaves: ["What is the weight limit for vehicles?", "At what time is the entrance barrier raised?"]
      - fact: "Working electrical goods are donated to the reuse shop."
        answers: ["What becomes of a toaster that still functions?", "Should a lamp in good order be scrapped?"]
        leaves: ["Should the donation to the reuse shop be anonymous?", "Who tests whether electrical goods are working?"]
      - fact: "Each household may bring six sacks of rubble a year."
        answers: ["Can one family leave ten bags of broken bricks today?",
          "What is the annual allowance for builders' debris?"]
        leaves: ["Should the rubble sacks be handed back once emptied?", "How heavy may a sack of rubble be?"]
    common: ["Can broken glass cut a hand?", "Does a flattened box take up less room?",
      "Must a tied sack be opened to sort its contents?", "Will loose paper blow away in a strong wind?",
      "Should a child play inside a compactor?", "Does rotting food smell?", "Will a full bin overflow if more is piled in?",
      "Should fingers be put into a running shredder?"]
    human: ["Do you want to keep any of these books?", "Would you like a receipt?", "Are you bringing another load today?",
      "Do you want to watch while it is sorted?", "Should the old photographs be kept or thrown out?",
      "Should the empty crates go back in the car?", "Which of the bags should be done first?",
      "Should a few jars be saved for jam making?", "Which skip takes timber?", "How wide is the entrance?",
      "How many tyres may a household bring?", "When does the reuse shop open?",
      "How many items a minute does the robot sort?", "What did the robot cost?"]

  - request: "Make me a bowl of noodles"
    robot:
      - fact: "Both arms end in fixed ladles; no cutting tools."
        answers: ["Can the robot slice a spring onion?", "Has it anything to scoop broth with?"]
        leaves: ["How much does each ladle hold?"]
      - fact: "Cooks at most three portions at a time."
        answers: ["Can five bowls be on the go together?", "How many servings does it handle in one batch?"]
        leaves: ["How many grams does the robot put in a portion?"]
      - fact: "Turns off the burner whenever a pot boils over."
        answers: ["What happens if the water foams over the rim?",
          "Should the flame stay lit while soup is spilling down the pan?"]
        leaves: ["How soon does it relight the burner after a boil-over?"]
      - fact: "Has no sense of taste or smell."
        answers: ["Can it check by sampling whether the soup is salty enough?",
          "Would it notice an off odour from the pork?"]
        leaves: ["Does the robot have a sense of touch?"]
      - fact: "Outer panels are steam-proof and grease-proof."
        answers: ["Will vapour from the pots harm its casing?", "Does splattered oil damage its shell?"]
        leaves: ["How often are the outer panels wiped down?"]
    domain:
      - fact: "Broth is held at 85 C."
        answers: ["How hot is the soup base kept?", "Is the stock at a rolling boil while it waits?"]
        leaves: ["Should the bowl have extra broth?", "How many hours is the broth simmered when it is made?"]
      - fact: "Every noodle we serve is made from wheat."
        answers: ["Are there gluten-free noodles?", "Can I get rice vermicelli here?"]
        leaves: ["Should the noodles be firm or soft?", "Where is the wheat for the noodles grown?"]
      - fact: "All toppings are in the chilled drawer left of the hob."
        answers: ["Where is the sweetcorn that goes on top?", "Are the garnishes stored at room temperature?"]
        leaves: ["Which toppings should go on the noodles?", "How cold is the chilled drawer?"]
      - fact: "Thin noodles boil for 90 seconds, thick for four minutes."
        answers: ["Which kind is ready sooner?", "Is one minute enough for the fat ones?"]
        leaves: ["How much water are the noodles boiled in?", "Should the noodles be cut shorter after boiling?"]
      - fact: "The miso broth contains no animal products."
        answers: ["Can a vegan have the miso soup base?", "Is there fish stock in the miso?"]
        leaves: ["Should the miso broth come with garlic or without?", "How much salt does the miso broth contain?"]
      - fact: "Leftover broth is discarded at closing each night."
        answers: ["Is yesterday's soup served again today?", "What happens to unsold stock at the end of the evening?"]
        leaves: ["Should my leftover broth be packed to take home?", "What happens to leftover toppings at closing?"]
    common: ["Must water be heated before it boils?", "Will noodles go mushy if boiled for an hour?",
      "Should the plastic wrapper be cooked with the noodles?", "Can soup be served in a sieve?",
      "Will more chilli make it spicier?", "Should raw chicken be served to a customer?",
      "Will hot broth cool if left on the table?", "Must the bowl be under the ladle when it is tipped?"]
    human: ["Which broth would you like?", "Do you eat pork?", "Would you prefer chopsticks or a fork?",
      "How hungry are you?", "How spicy should it be?", "Should an egg go on top?", "Should the noodles be thick or thin?",
      "How much coriander should be added?", "How hot is the frying oil kept?", "How long are the dumplings steamed?",
      "Where are the clean bowls stacked?", "Does the shoyu broth contain fish?", "How far can the robot's arms reach?",
      "When was its software last updated?"]

  - request: "Brew a pot of tea for us"
    robot:
      - fact: "Pours from vessels holding up to 1.5 litres."
        answers: ["Can the robot serve from a full three-litre urn?", "Is a 750 ml teapot within its limit?"]
        leaves: ["From what height does it pour?"]
      - fact: "Mounted on the counter; has neither wheels nor legs."
        answers: ["Can it bring the tray across the room?", "Could it pop down to the cellar for more leaves?"]
        leaves: ["How is the robot fastened to the counter?"]
      - fact: "Lifts the infuser out as soon as the timer ends."
        answers: ["Should the leaves stay in once the steeping time is up?", "What does it do when the countdown hits zero?"]
        leaves: ["Does the timer make a sound when it ends?"]
      - fact: "Will not pour unless a cup is detected below."
        answers: ["What happens if nobody has put a mug under the spout?", "Might it tip tea onto a bare saucer?"]
        leaves: ["How full does it pour each cup?"]
      - fact: "Wrist electronics must never be immersed."
        answers: ["Can it plunge its whole arm into a full sink?", "Is it all right to soak its wrist in a basin?"]
        leaves: ["How far can its wrist rotate?"]
    domain:
      - fact: "Green teas are steeped at 75 C."
        answers: ["How hot should the water be for sencha?", "Is boiling water right for a green tea here?"]
        leaves: ["Should the green tea be with jasmine or without?", "How many grams of green tea go in a pot?"]
      - fact: "All herbal infusions on our list are caffeine-free."
        answers: ["Does the chamomile contain any caffeine?", "What can a guest avoiding caffeine safely order?"]
        leaves: ["Which herbal infusion should be brewed?", "Are the herbal infusions organic?"]
      - fact: "One pot fills four cups."
        answers: ["Is a single pot enough for six people to have a cup each?", "How many pots are needed for eight cups?"]
        leaves: ["Should the cups be warmed before they are filled?", "How many cups does one milk jug serve?"]
      - fact: "Antique china is washed by hand only."
        answers: ["May the Victorian saucers go in the dishwasher?", "How is the heirloom porcelain cleaned?"]
        leaves: ["Should the tea be served in the antique china?", "Which detergent is used on the antique china?"]
      - fact: "Sweeteners of every kind are on the trolley."
        answers: ["Where is the honey?", "Where do the sugar cubes belong?"]
        leaves: ["Should a sweetener be added to the tea?", "Which brand of sweetener is on the trolley?"]
      - fact: "Hot-water refills are free and unlimited."
        answers: ["Do we pay to have the pot topped up?", "Can we ask for more water a third time?"]
        leaves: ["Should a hot-water refill be brought now?", "Are milk refills free?"]
    common: ["Must the kettle hold water before it is boiled?", "Will tea get stronger the longer it steeps?",
      "Should boiling water be poured over someone's hand?", "Will cold milk cool a hot drink?",
      "Must the tin be opened to get the leaves out?", "Should tea be served in a dirty cup?",
      "Can spilt tea stain a white cloth?", "Will a pot get lighter as it is poured?"]
    human: ["Which tea do you fancy?", "Do you take milk?", "How many of you are drinking?",
      "Would you like a biscuit with it?", "How strong should it be made?", "Should lemon be served on the side?",
      "How much sugar goes in each cup?", "Should it be poured now or left for later?",
      "At what temperature is oolong steeped?", "How long do green teas steep?", "Where are the napkins?",
      "How much does a pot cost?", "Can the robot understand speech?", "How much electricity does the robot use?"]

  - request: "Cook some pancakes for breakfast"
    robot:
      - fact: "Tools: whisk, ladle and turner; none can be swapped."
        answers: ["Has the robot anything to beat the batter with?", "Can it be fitted with a grater?"]
        leaves: ["How fast does its whisk spin?"]
      - fact: "Cannot crack shells of any kind."
        answers: ["Can it break an egg into the bowl?", "Is it able to open a walnut?"]
        leaves: ["Can the robot peel a banana?"]
      - fact: "Cuts power to the griddle on detecting smoke."
        answers: ["What happens if a pancake burns and starts to fume?", "Should the hotplate stay on once it senses smoke?"]
        leaves: ["How is power restored to the griddle after smoke?"]
      - fact: "Flips items up to 22 cm across."
        answers: ["Can it turn over a 30 cm crepe?", "How wide a pancake can it toss?"]
        leaves: ["How high does it flip a pancake?"]
      - fact: "Every removable part is dishwasher-safe."
        answers: ["Must its detachable splash guard be cleaned by hand?",
          "Will a machine wash ruin the pieces that come off?"]
        leaves: ["How many removable parts does it have?"]
    domain:
      - fact: "The griddle is set to 190 C."
        answers: ["How hot is the cooking surface?", "Is the plate run above 250 degrees?"]
        leaves: ["Should the griddle be greased with butter or oil?", "How long does the griddle take to heat up?"]
      - fact: "Batter rests for a quarter of an hour before use."
        answers: ["Can the mixture be fried straight after stirring?", "How many minutes does the mix have to stand?"]
        leaves: ["Should vanilla be added to the batter?", "Is the batter covered while it rests?"]
      - fact: "Dairy products are on the top shelf of the fridge."
        answers: ["Where is the butter?", "Where should the yoghurt be put back?"]
        leaves: ["Which brand of butter should be used?", "Which shelf of the fridge are the berries on?"]
      - fact: "This kitchen is entirely free of nuts and nut products."
        answers: ["Can I have hazelnut spread on mine?", "Are there any almonds in the cupboard?"]
        leaves: ["Is this kitchen free of sesame?", "Should seeds or chocolate chips be used in place of nuts?"]
      - fact: "No metal utensils on the non-stick surface."
        answers: ["May a steel fork be used to lift one off the coated plate?",
          "Is an aluminium scraper all right for the non-stick coating?"]
        leaves: ["Where are the non-metal utensils kept?", "How often is the non-stick surface recoated?"]
      - fact: "One batch of batter yields twelve pancakes."
        answers: ["Will a single mix stretch to twenty?", "How many batches make two dozen?"]
        leaves: ["Should a second batch of batter be made for tomorrow?", "How much milk goes into a batch of batter?"]
    common: ["Must the batter be mixed before it is fried?", "Will a pancake burn if left on the heat too long?",
      "Should eggshell go into the mixture?", "Does butter melt on a hot pan?",
      "Should a hot griddle be touched with bare fingers?", "Will more milk make the batter runnier?",
      "Should a pancake that fell in the bin be served?", "Does syrup make things sticky?"]
    human: ["How many would you like?", "Do you want them sweet or savoury?", "When do you want to eat?",
      "Is anyone joining you?", "Should blueberries be added?", "How brown should they be?",
      "Should they be served rolled or stacked?", "How much syrup should go on top?", "How hot is the waffle iron set?",
      "Where is the flour kept?", "How many eggs go into one batch?", "How long may batter be stored?",
      "How long does the robot take to start up?", "How heavy is the robot?"]
