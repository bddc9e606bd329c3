# Model-written and model-labelled.
version: 1
settings:
  - request: "Make me a coffee"
    robot:
      - fact: "The barista robot is a single arm bolted to the worktop."
        answers: ["Can it hold a jug in one hand and a cup in the other?", "Can the robot walk over to the terrace?"]
      - fact: "Its skills: grind, tamp, brew, steam, pour. It has no other skill."
        answers: ["Can the robot wash up afterwards?", "Is it able to grind beans?"]
      - fact: "The gripper closes on cups between 55 and 95 mm across."
        answers: ["Can it grasp a mug that is 12 cm wide?", "What is the narrowest cup it can hold?"]
      - fact: "After any spill it halts and waits for a member of staff."
        answers: ["Should the robot carry on if a cup tips over and empties?"]
      - fact: "It takes orders by touchscreen and has no microphone."
        answers: ["Can the robot hear a customer calling?", "How are orders given to the robot?"]
    domain:
      - fact: "An espresso shot uses 18 g of ground coffee and runs for 28 seconds."
        answers: ["What is the dose for one shot?", "How long should an espresso extraction take?"]
      - fact: "Plant milks are kept in the fridge under the till."
        answers: ["Where is the oat milk?", "Where should the soya carton be put back?"]
      - fact: "Milk is never steamed above 68 degrees in this cafe."
        answers: ["May the milk be heated to 75 degrees?"]
      - fact: "Coffees are handed out at the left counter, cold drinks at the right one."
        answers: ["Which counter: left or right?", "Where is a lemonade collected?"]
      - fact: "Used grounds go in the brown tub for the allotment society."
        answers: ["What should be done with the spent coffee puck?"]
      - fact: "Report machine faults to Ines, the shift lead."
        answers: ["Who should be told if the grinder jams?"]
    common: ["Must the beans be ground before brewing?", "Should the cup be upright while it is filled?",
      "Is it safe to touch a steam wand that is in use?", "Does ordinary coffee contain caffeine?",
      "Should milk that has gone sour be served?", "What happens if you keep pouring into a full cup?",
      "Does sugar dissolve in hot coffee?", "Which part of a hot mug should a person hold?"]
    human: ["What kind of coffee would you like?", "Should sugar be added?", "How strong should it be?",
      "Is the drink to take away?", "Do you have a nut allergy?", "Should cocoa be dusted on top?", "What size do you want?",
      "Where are the takeaway lids kept?", "How long does the filter brewer take?", "Which plant milk do you prefer?",
      "Who should be told about a lost wallet?", "How much power does the arm draw?", "When was the robot last serviced?",
      "Which one: latte, mocha or americano?", "Which beans: Kenyan or Brazilian?"]
    wishes:
      - request: "Two lattes to go, no sugar"
        settles: ["How many coffees should be made?", "Should sugar be added?", "Is the order to take away?"]
        leaves: ["What size should the cups be?", "Should it be decaf?"]
      - request: "a large decaf americano please"
        settles: ["How many coffees should be made?", "What size should the cups be?", "Should it be decaf?"]
        leaves: ["Should sugar be added?", "Is the order to take away?"]
      - request: "Cappuccinos for our table, 2 sugars in each"
        settles: ["What kind of coffee would you like?", "How many sugars per cup?"]
        leaves: ["How many coffees should be made?", "What size should the cups be?"]

  - request: "Bring breakfast to my room"
    robot:
      - fact: "I am a wheeled delivery cabinet and cannot use stairs."
        answers: ["Can the robot climb the steps to the mezzanine?"]
      - fact: "I have three shelves, each of which takes one tray."
        answers: ["Can four trays travel in one trip?", "How many trays fit inside the robot?"]
      - fact: "I call lifts by radio, and I ring the room's phone when I arrive."
        answers: ["How does the robot summon the elevator?", "How will the guest know the robot is outside?"]
      - fact: "If nobody opens within five minutes, I return to the kitchen."
        answers: ["What should happen if the guest does not come to the door?", "Should it still be waiting after ten minutes?"]
      - fact: "I have no card reader and no cash drawer."
        answers: ["Can the robot take a Visa payment?"]
    domain:
      - fact: "Room breakfast is served from 6:30 to 10:30."
        answers: ["Is breakfast still available at eleven?", "When does morning room service start?"]
      - fact: "Preserves are stored in the pantry, on the second shelf."
        answers: ["Where is the strawberry jam?"]
      - fact: "Room orders travel on black trays; white trays are for the buffet."
        answers: ["Which tray: black or white?"]
      - fact: "The kitchen boils eggs for six minutes unless the guest asks otherwise."
        answers: ["What is the standard boiling time for an egg here?"]
      - fact: "Each delivery carries a tray charge of 4 euros."
        answers: ["Does it cost extra to have breakfast brought up?", "How much is the delivery fee?"]
      - fact: "Deliveries use the service lift, never the glass one."
        answers: ["May the food be taken up in the glass elevator?"]
      - fact: "Guest complaints go to the duty manager on extension 210."
        answers: ["Who deals with a guest who is unhappy with the meal?"]
    common: ["Should a tray of drinks be kept level?", "Does toast cool down if it is left standing?",
      "Should a roll that fell in the corridor be served?", "What cutlery is cereal eaten with?",
      "Is bacon suitable for a vegetarian?", "Must the lift doors open before anyone gets in?",
      "Is it safe to drink from a cracked glass?", "Should the cutlery be clean?"]
    human: ["What is your room number?", "At what time should it arrive?", "Should a newspaper be included?",
      "How many people are eating?", "How dark should the toast be?", "Do you need gluten-free food?",
      "Should fruit be added to the tray?", "Where are the egg cups stored?", "How long does the kitchen cook its porridge?",
      "Which preserve would you like?", "Until when is dinner served?", "How fast does the robot drive?",
      "How long does its battery last?", "Which one: continental or cooked?", "Which juice: apple, orange or tomato?"]
    wishes:
      - request: "Continental breakfast for two in room 314"
        settles: ["How many people are eating?", "Which room should it go to?", "Which breakfast: continental or cooked?"]
        leaves: ["At what time should it arrive?", "Should butter be included?"]
      - request: "3 croissants without butter at 7:15 please"
        settles: ["How many croissants?", "Should butter be included?", "At what time should it arrive?"]
        leaves: ["Which room should it go to?", "How many people are eating?"]
      - request: "send croissants and one orange juice up to 208"
        settles: ["Which room should it go to?", "How many juices?"]
        leaves: ["How many croissants?", "At what time should it arrive?", "Should butter be included?"]

  - request: "Box up some pastries"
    robot:
      - fact: "End effector: soft tongs, rated for items up to 300 g."
        answers: ["Can the robot lift a 1 kg fruit loaf?", "What does it pick things up with?"]
      - fact: "Travels on a ceiling rail that covers the shop counter only."
        answers: ["Can it go into the back bakehouse?"]
      - fact: "Folds cartons and applies stickers; cannot tie knots."
        answers: ["Can the robot tie a bow round the box?", "Is it able to fold a flat carton into shape?"]
      - fact: "Built-in scale, accurate to 2 g."
        answers: ["Can the robot tell how heavy a bun is?"]
      - fact: "Photographs every order before closing the lid."
        answers: ["Should the robot take a picture of the packed goods?", "When is the photo taken?"]
      - fact: "Maximum temperature of handled items: 50 C."
        answers: ["Can it handle a turnover that is at 80 C?"]
    domain:
      - fact: "A small box takes four pastries and a large box takes ten."
        answers: ["Will six pastries fit in a small box?", "What is the capacity of the big carton?"]
      - fact: "Anything containing nuts is wrapped separately."
        answers: ["Must an almond slice get its own wrapping?"]
      - fact: "Flat boxes are stacked behind the bread slicer."
        answers: ["Where can an empty carton be found?"]
      - fact: "Pastries get a gold sticker and bread gets a green one."
        answers: ["Which sticker: gold or green?", "What colour label goes on a baguette?"]
      - fact: "Unsold goods are given to the night shelter at 18:00."
        answers: ["Who gets the leftovers?", "When are the remaining buns donated?"]
      - fact: "Fresh bakes rest for 20 minutes before they are packed."
        answers: ["May a danish be boxed five minutes after leaving the oven?"]
    common: ["Must the box be open before anything is put in?", "Should a heavy loaf be laid on top of cream puffs?",
      "Does chocolate melt in the heat?", "Should a mouldy bun be sold?", "Is an ordinary croissant made with flour?",
      "What happens to cardboard when it gets soaked?", "Should a box of tarts be carried upside down?",
      "Do pastries go stale over time?"]
    human: ["How many pastries would you like?", "Should napkins be included?", "Is this a present?",
      "Should icing sugar be sprinkled over them?", "When will you collect the order?", "Is anyone allergic to egg?",
      "How much should the order cost at most?", "Where are the paper bags stacked?", "Would you like any with nuts?",
      "How many macarons does a gift tin take?", "How long does bread dough rest before baking here?",
      "How fast does the robot move along its rail?", "Who manufactured the robot?",
      "Which ones: eclairs, danishes or croissants?", "Which filling: custard or cherry?"]
    wishes:
      - request: "Half a dozen eclairs, I'll pick them up at noon"
        settles: ["How many pastries would you like?", "Which kind of pastry?", "When will you collect the order?"]
        leaves: ["Should napkins be included?", "What name is the order under?"]
      - request: "box of cinnamon buns for Okafor, with 4 napkins"
        settles: ["Which kind of pastry?", "Should napkins be included?", "What name is the order under?"]
        leaves: ["How many pastries would you like?", "When will you collect the order?"]
      - request: "Pack 8 pastries, no napkins"
        settles: ["How many pastries would you like?", "Should napkins be included?"]
        leaves: ["Which kind of pastry?", "When will you collect the order?", "What name is the order under?"]

  - request: "Serve me a hot lunch"
    robot:
      - fact: "The servery robot has a ladle on its left arm and a spatula on its right."
        answers: ["Which arm does it use to ladle stew?"]
      - fact: "It carries no blade and is unable to cut food."
        answers: ["Can the robot chop the meat into small pieces?"]
      - fact: "A probe lets it measure the temperature of each dish."
        answers: ["Can it check how hot the curry is?"]
      - fact: "It speaks English and Polish, and no other language."
        answers: ["Can the robot read out the menu in Spanish?", "Which languages does it know?"]
      - fact: "It freezes whenever a hand comes within 30 cm of it."
        answers: ["Should the robot keep moving with someone's fingers 10 cm away?", "What does it do if a hand gets close?"]
    domain:
      - fact: "Hot dishes held below 65 degrees are withdrawn from the canteen line."
        answers: ["May a lasagne that measures 58 degrees be served?"]
      - fact: "A standard portion of rice is 180 g."
        answers: ["How much does a regular helping of rice weigh?"]
      - fact: "Hot meals go on china plates; the melamine ones are for salads."
        answers: ["Which plate: china or melamine?"]
      - fact: "Fish is on the menu on Fridays only."
        answers: ["Is cod available on a Tuesday?", "On which day can diners get fish?"]
      - fact: "Dirty trays go on the conveyor beside the exit."
        answers: ["Where should a tray be left after the meal?"]
      - fact: "When a pan is nearly empty, call Chef Marek."
        answers: ["Who needs to know that the mash is running out?"]
      - fact: "Second helpings are free after 13:30."
        answers: ["Does a refill cost anything at two in the afternoon?"]
    common: ["Is it safe to eat undercooked chicken?", "Should soup go in a bowl rather than on a flat plate?",
      "Is beef stew vegan?", "Should someone else's dirty fork be handed to the next diner?",
      "Can very hot food burn the mouth?", "Which animal does pork come from?",
      "Must a pan's lid come off before food is scooped out?", "Should gravy spilt on the floor be wiped up?"]
    human: ["Which main course do you want?", "Should gravy be poured over it?", "Are you vegetarian?",
      "How spicy should the meal be?", "Should bread come on the side?", "How hungry are you?", "Will you want a dessert?",
      "How much does a standard portion of pasta weigh?", "On which day is pizza on the menu?",
      "Where are spare tray liners kept?", "Would you like a second helping?", "How much does the robot weigh?",
      "How many plates can it serve per hour?", "Which side: rice, mash or chips?", "Which veg: peas or carrots?"]
    wishes:
      - request: "Two sausages with mash, no gravy"
        settles: ["How many sausages?", "Which side: rice, mash or chips?", "Should gravy be poured over it?"]
        leaves: ["Will you want a dessert?", "Should bread come on the side?"]
      - request: "sausages and a bread roll, skip the pudding"
        settles: ["How many rolls?", "Should bread come on the side?", "Will you want a dessert?"]
        leaves: ["How many sausages?", "Should gravy be poured over it?"]
      - request: "I'll have a mild chicken curry with rice"
        settles: ["How spicy should the meal be?", "Which side: rice, mash or chips?", "Which main course do you want?"]
        leaves: ["Will you want a dessert?", "Should bread come on the side?"]

  - request: "Make a sandwich"
    robot:
      - fact: "Deli-Bot knows how to slice, spread, stack and wrap, and nothing else."
        answers: ["Can the robot fry an egg?", "Is it able to spread butter?"]
      - fact: "Its slicer cuts from 2 mm to 15 mm thick."
        answers: ["Can it shave ham to half a millimetre?", "What is the thickest slice it can cut?"]
      - fact: "Deli-Bot puts on fresh gripper covers between orders."
        answers: ["Should the robot reuse its covers for the next customer?"]
      - fact: "It cannot work screw tops."
        answers: ["Can it twist the lid off a jar of gherkins?"]
      - fact: "It runs on mains power and prints its own labels."
        answers: ["What powers the robot?", "Can the robot produce a name label?"]
    domain:
      - fact: "All dairy lives in the top drawer of the chiller."
        answers: ["Where is the cheddar?", "Which drawer does the butter go back into?"]
      - fact: "Gluten-free orders are prepared on the purple board."
        answers: ["Which board is used for a coeliac customer?"]
      - fact: "Sandwiches are wrapped in paper; foil is reserved for baked potatoes."
        answers: ["Which wrapping: paper or foil?"]
      - fact: "The deli allows at most four fillings in one sandwich."
        answers: ["May a customer have six fillings?", "What is the limit on fillings?"]
      - fact: "Opened packs of meat are thrown out after two days."
        answers: ["Can salami opened four days ago still be used here?"]
      - fact: "Toasties spend three minutes in the press."
        answers: ["How long is a toasted sandwich grilled?"]
    common: ["Should lettuce be washed to get the soil off?", "Does the filling go between the slices of bread?",
      "Should the plastic film be taken off the cheese first?", "Is it safe to grab a knife by the blade?",
      "Is tuna a fish?", "What is cheddar made from?", "Should mouldy bread be used?",
      "Must a boiled egg be shelled before it goes in a sandwich?"]
    human: ["What filling would you like?", "Should the crusts be cut off?", "Should mustard be added?",
      "Should the sandwich be toasted?", "Are you allergic to sesame?", "When do you want to eat it?",
      "How thickly should the butter be spread?", "Where are the tomatoes kept?", "Do you need a gluten-free order?",
      "After how many days are opened olives thrown out?", "What is the yellow board used for?",
      "How loud is the robot?", "How far does its arm extend?", "Which bread: white, rye or granary?",
      "Which cheese: brie or cheddar?"]
    wishes:
      - request: "A ham sandwich on rye, without mustard"
        settles: ["How many sandwiches?", "Which bread should be used?", "Should mustard be added?"]
        leaves: ["Should the crusts be cut off?", "How many slices of ham?"]
      - request: "ham sandwiches for the kids, 2 slices of ham in each, crusts off"
        settles: ["How many slices of ham?", "Should the crusts be cut off?", "What filling would you like?"]
        leaves: ["How many sandwiches?", "Which bread should be used?"]
      - request: "Make three sandwiches on white bread"
        settles: ["How many sandwiches?", "Which bread should be used?"]
        leaves: ["What filling would you like?", "Should mustard be added?", "Should the crusts be cut off?"]

  - request: "Cook some pasta"
    robot:
      - fact: "This kitchen assistant has two arms that together lift 5 kg."
        answers: ["Can the robot move a full pot weighing 8 kg?", "How many arms does it have?"]
      - fact: "It controls the induction hob wirelessly but cannot operate the oven."
        answers: ["Can it switch the oven on for a pasta bake?", "Is the robot able to turn the hob down?"]
      - fact: "It has no sense of taste or smell."
        answers: ["Can the robot sample the sauce to judge its flavour?"]
      - fact: "If a pan starts to boil over, it halves the power."
        answers: ["What does the robot do when foam runs over the rim?"]
      - fact: "It can keep up to three timers running."
        answers: ["Can it time two pans at once?", "How many countdowns can it track?"]
      - fact: "Its hands are waterproof up to the wrist."
        answers: ["Can the robot's fingers get wet?"]
    domain:
      - fact: "Dry goods are stored in the tall cupboard left of the window."
        answers: ["Where is the dried spaghetti?", "Which cupboard holds the flour?"]
      - fact: "The house recipe book gives 11 minutes for penne."
        answers: ["How long should penne boil?"]
      - fact: "Use the steel pot for pasta; the copper pot is only for jam."
        answers: ["Which pot: steel or copper?"]
      - fact: "Cooking water is salted at 8 g per litre."
        answers: ["How much salt goes into two litres of water?"]
      - fact: "Metal utensils are banned from the non-stick pans."
        answers: ["May a steel whisk be used in the non-stick saucepan?"]
      - fact: "The extractor fan runs on level 2 whenever the hob is on."
        answers: ["Which fan setting is used during cooking?"]
    common: ["Must the pasta be taken out of its packet before boiling?", "Does pasta soften as it cooks?",
      "Is it safe to put a bare hand into boiling water?", "What is a colander for?",
      "Should the hob be switched off when cooking is over?", "Should a tea towel be left on a hot ring?",
      "Is water needed to boil spaghetti?", "At what temperature does water boil at sea level?"]
    human: ["How many people are you feeding?", "Should cheese be grated on top?", "How soft should the pasta be?",
      "Should garlic go in the sauce?", "What time is dinner?", "Is anyone avoiding meat?", "Which sauce do you fancy?",
      "How long does the recipe book give for gnocchi?", "Where is the cheese grater stored?", "Would you like penne today?",
      "How much salt does the house pesto recipe use?", "What software version is the robot running?",
      "How quickly can it chop an onion?", "Which shape: fusilli, penne or linguine?", "Where: dining table, sofa or patio?"]
    wishes:
      - request: "Spaghetti for 4 with tomato sauce"
        settles: ["How many portions?", "Which pasta shape?", "Which sauce do you fancy?"]
        leaves: ["Should cheese be grated on top?", "How long should it boil?"]
      - request: "Boil fusilli for nine minutes, no cheese on it"
        settles: ["How long should it boil?", "Which pasta shape?", "Should cheese be grated on top?"]
        leaves: ["How many portions?", "What time is dinner?"]
      - request: "one portion of pasta with meatballs, ready for 7pm"
        settles: ["How many portions?", "What time is dinner?"]
        leaves: ["How many meatballs?", "Which pasta shape?", "Should cheese be grated on top?"]

  - request: "Get me some ice cream"
    robot:
      - fact: "Scoop is heated; works on tubs as cold as minus 20 C."
        answers: ["Can the robot serve from a tub at minus 30 C?", "Does it have a warmed scoop?"]
      - fact: "Cone rack on the robot holds two cones at a time."
        answers: ["Can it hold five cones at once?"]
      - fact: "Available actions: scoop, sprinkle, drizzle, hand over. No others."
        answers: ["Can the robot wipe the tables?", "Is it able to drizzle sauce?"]
      - fact: "Identifies tubs by barcode; camera is black-and-white."
        answers: ["How does the robot know which tub is which?", "Can it see whether a sorbet is pink?"]
      - fact: "Rinses the scoop at every change of flavour."
        answers: ["Should the robot rinse between the mint and the mango?"]
    domain:
      - fact: "One scoop at this parlour weighs 70 g."
        answers: ["How many grams is a double scoop?"]
      - fact: "Sorbets sit in the back row of the display freezer."
        answers: ["Where is the lemon sorbet?"]
      - fact: "Customers may taste two flavours free of charge, and no more."
        answers: ["Is a third free sample allowed?", "How many tasters does a customer get?"]
      - fact: "Ice cream is rung up on the front till and cakes on the side till."
        answers: ["Which till: front or side?"]
      - fact: "A dropped cone is replaced at no cost."
        answers: ["Must a child whose cone fell on the floor pay for a new one?"]
      - fact: "If the freezer alarm sounds, phone Mr Bellini."
        answers: ["Who should be contacted when the freezer starts beeping its warning?"]
      - fact: "Wafers are in the red tin."
        answers: ["Which container holds the wafers?"]
    common: ["Does ice cream melt in the sun?", "Should a cone be held with its point down?",
      "Should ice cream be stored in a warm cupboard?", "Is a wafer cone edible?", "What does ice turn into when it melts?",
      "Must the tub be opened before scooping?", "Is pistachio ice cream safe for someone with a pistachio allergy?",
      "Should a licked spoon go back in the shared tub?"]
    human: ["Which flavour would you like?", "How many scoops should there be?", "Should sprinkles be added?",
      "Should it be topped with whipped cream?", "Are you lactose intolerant?", "Is it for you to eat here or at home?",
      "How would you like to pay?", "Where are the cherries kept?", "Do you want a wafer?",
      "How much does a slice of cake weigh at this parlour?", "Who should be phoned if the till breaks?",
      "How many seconds does the robot need per scoop?", "Does the robot have a backup battery?",
      "Which one: cone or cup?", "Which sauce: toffee, chocolate or raspberry?"]
    wishes:
      - request: "One scoop of vanilla in a cup"
        settles: ["How many scoops?", "Which flavour would you like?", "Which one: cone or cup?"]
        leaves: ["Should sprinkles be added?", "Do you want a wafer?"]
      - request: "3 cones of strawberry, no sprinkles"
        settles: ["How many cones?", "Which flavour would you like?", "Should sprinkles be added?"]
        leaves: ["How many scoops?", "Do you want a wafer?"]
      - request: "ice cream cones for us, two scoops each and a wafer in every one"
        settles: ["How many scoops?", "Do you want a wafer?", "Which one: cone or cup?"]
        leaves: ["How many cones?", "Which flavour would you like?", "Should sprinkles be added?"]

  - request: "Set a table for dinner"
    robot:
      - fact: "Our waiter robot is 60 cm wide."
        answers: ["Can it pass through a 45 cm gap between chairs?", "What is the robot's width?"]
      - fact: "It handles plates and cutlery well, but it cannot grip stemware."
        answers: ["Can the robot put out goblets with stems?", "Is it able to lay forks?"]
      - fact: "It has no means of making a flame."
        answers: ["Can it strike a match for the candles?"]
      - fact: "It always stops and lets guests go first."
        answers: ["What does the robot do when a diner crosses its path?"]
      - fact: "Its tray takes twelve plates, and a charge lasts seven hours."
        answers: ["Can it bring ten plates in one go?", "Will the battery get through a nine-hour shift?"]
    domain:
      - fact: "All table linen is in the oak dresser by the kitchen door."
        answers: ["Where are the tablecloths?", "Where should clean cloth napkins be fetched from?"]
      - fact: "The restaurant uses white cloths at dinner and checked ones at lunch."
        answers: ["Which cloth: white or checked?"]
      - fact: "Cutlery is laid 2 cm from the table's edge."
        answers: ["How far in from the edge should a knife lie?"]
      - fact: "Parties of more than eight are seated in the garden room."
        answers: ["Where does a group of twelve sit?"]
      - fact: "Tables must be ready 15 minutes before the booking."
        answers: ["By when must the table be laid for a 19:00 reservation?"]
      - fact: "Breakages are reported to the head waiter, Sami."
        answers: ["Who should hear about a smashed saucer?"]
    common: ["Does the tablecloth go on before the plates?", "Should a fork with dried food on it be laid?",
      "Is it safe to drape a napkin over a burning candle?", "Does each diner need somewhere to sit?",
      "Can a china plate break if it is dropped?", "Which piece of cutlery is used for soup?",
      "Should the last guests' dirty dishes be cleared first?", "Should a glass be left overhanging the table's edge?"]
    human: ["How many guests are coming?", "Should flowers be put on the table?", "Is a high chair needed?",
      "Should there be place cards?", "What time is your booking?", "Are you celebrating something?",
      "Does anyone in your party use a wheelchair?", "Where are the pepper mills kept?", "Would you like the garden room?",
      "How far apart must the tables stand here?", "Who takes reports of a double booking?",
      "How tall is the robot?", "What is its top speed?", "Where: window, corner or terrace?",
      "Which water: still or sparkling?"]
    wishes:
      - request: "Lay a table for six by the window, no flowers"
        settles: ["How many guests are coming?", "Where should the party sit?", "Should flowers be put on the table?"]
        leaves: ["What time is your booking?", "Is a high chair needed?"]
      - request: "dinner table for 20:30 with a high chair and candles"
        settles: ["What time is your booking?", "Is a high chair needed?", "How many high chairs?"]
        leaves: ["How many guests are coming?", "How many candles?", "Where should the party sit?"]
      - request: "Set up on the terrace with 2 candles and some roses"
        settles: ["How many candles?", "Where should the party sit?", "Should flowers be put on the table?"]
        leaves: ["How many roses?", "What time is your booking?"]
