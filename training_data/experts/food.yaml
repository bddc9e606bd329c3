# Model-written and model-labelled.
version: 1
settings:
  - request: "Make me a coffee"
    robot:
      - fact: "The barista robot is a single arm bolted to the worktop."
        answers: ["Can it hold a jug in one hand and a cup in the other?", "Can the robot walk over to the terrace?"]
        leaves: ["How far can the arm reach along the worktop?"]
      - fact: "Its skills: grind, tamp, brew, steam, pour. It has no other skill."
        answers: ["Can the robot wash up afterwards?", "Is it able to grind beans?"]
        leaves: ["How hard does the robot press when it tamps?"]
      - fact: "The gripper closes on cups between 55 and 95 mm across."
        answers: ["Can it grasp a mug that is 12 cm wide?", "What is the narrowest cup it can hold?"]
        leaves: ["How heavy a cup can the gripper hold?"]
      - fact: "After any spill it halts and waits for a member of staff."
        answers: ["Should the robot carry on if a cup tips over and empties?"]
        leaves: ["How does the robot detect a spill?"]
      - fact: "It takes orders by touchscreen and has no microphone."
        answers: ["Can the robot hear a customer calling?", "How are orders given to the robot?"]
        leaves: ["Which languages does the touchscreen offer?"]
    domain:
      - fact: "An espresso shot uses 18 g of ground coffee and runs for 28 seconds."
        answers: ["What is the dose for one shot?", "How long should an espresso extraction take?"]
        leaves: ["Should an extra espresso shot be added?", "How hot is the water for an espresso shot?"]
      - fact: "Plant milks are kept in the fridge under the till."
        answers: ["Where is the oat milk?", "Where should the soya carton be put back?"]
        leaves: ["With plant milk or without?", "How long does an opened plant milk keep in the fridge?"]
      - fact: "Milk is never steamed above 68 degrees in this cafe."
        answers: ["May the milk be heated to 75 degrees?"]
        leaves: ["Should the milk be steamed or left cold?", "How much milk is steamed for one cup in this cafe?"]
      - fact: "Coffees are handed out at the left counter, cold drinks at the right one."
        answers: ["Which counter: left or right?", "Where is a lemonade collected?"]
        leaves: ["Should a cold drink come with the coffee?", "How long may a coffee wait on the counter before it is remade?"]
      - fact: "Used grounds go in the brown tub for the allotment society."
        answers: ["What should be done with the spent coffee puck?"]
        leaves: ["Would you like some used grounds to take home?", "How often is the brown tub collected?"]
      - fact: "Report machine faults to Ines, the shift lead."
        answers: ["Who should be told if the grinder jams?"]
        leaves: ["Should the machine be unplugged after a fault?", "When does Ines finish her shift?"]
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
        leaves: ["How large are the robot's wheels?"]
      - fact: "I have three shelves, each of which takes one tray."
        answers: ["Can four trays travel in one trip?", "How many trays fit inside the robot?"]
        leaves: ["How much weight can each shelf bear?"]
      - fact: "I call lifts by radio, and I ring the room's phone when I arrive."
        answers: ["How does the robot summon the elevator?", "How will the guest know the robot is outside?"]
        leaves: ["How many times does the robot let the room's phone ring?"]
      - fact: "If nobody opens within five minutes, I return to the kitchen."
        answers: ["What should happen if the guest does not come to the door?", "Should it still be waiting after ten minutes?"]
        leaves: ["How long does the robot need to get back to the kitchen?"]
      - fact: "I have no card reader and no cash drawer."
        answers: ["Can the robot take a Visa payment?"]
        leaves: ["Should the bill go on your card or on the room?"]
    domain:
      - fact: "Room breakfast is served from 6:30 to 10:30."
        answers: ["Is breakfast still available at eleven?", "When does morning room service start?"]
        leaves: ["Should breakfast be brought early or late?", "Until when is lunch served in the rooms?"]
      - fact: "Preserves are stored in the pantry, on the second shelf."
        answers: ["Where is the strawberry jam?"]
        leaves: ["Should preserves be included?", "Where are the cereals stored?"]
      - fact: "Room orders travel on black trays; white trays are for the buffet."
        answers: ["Which tray: black or white?"]
        leaves: ["Should a flower be put on the tray?", "How many black trays does the kitchen have?"]
      - fact: "The kitchen boils eggs for six minutes unless the guest asks otherwise."
        answers: ["What is the standard boiling time for an egg here?"]
        leaves: ["With an egg or without?", "For how many minutes does the kitchen poach eggs?"]
      - fact: "Each delivery carries a tray charge of 4 euros."
        answers: ["Does it cost extra to have breakfast brought up?", "How much is the delivery fee?"]
        leaves: ["Should the tray charge be paid now or at checkout?", "How much is the corkage charge?"]
      - fact: "Deliveries use the service lift, never the glass one."
        answers: ["May the food be taken up in the glass elevator?"]
        leaves: ["What is the weight limit of the service lift?", "Where is the service lift?"]
      - fact: "Guest complaints go to the duty manager on extension 210."
        answers: ["Who deals with a guest who is unhappy with the meal?"]
        leaves: ["Does the guest wish to make a complaint?", "Which extension is housekeeping on?"]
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
        leaves: ["How wide do the tongs open?"]
      - fact: "Travels on a ceiling rail that covers the shop counter only."
        answers: ["Can it go into the back bakehouse?"]
        leaves: ["How long is the ceiling rail?"]
      - fact: "Folds cartons and applies stickers; cannot tie knots."
        answers: ["Can the robot tie a bow round the box?", "Is it able to fold a flat carton into shape?"]
        leaves: ["How many cartons can the robot fold in a minute?"]
      - fact: "Built-in scale, accurate to 2 g."
        answers: ["Can the robot tell how heavy a bun is?"]
        leaves: ["What is the most the scale can weigh?"]
      - fact: "Photographs every order before closing the lid."
        answers: ["Should the robot take a picture of the packed goods?", "When is the photo taken?"]
        leaves: ["How long are the order photos stored?"]
      - fact: "Maximum temperature of handled items: 50 C."
        answers: ["Can it handle a turnover that is at 80 C?"]
        leaves: ["What is the lowest temperature of item the robot can handle?"]
    domain:
      - fact: "A small box takes four pastries and a large box takes ten."
        answers: ["Will six pastries fit in a small box?", "What is the capacity of the big carton?"]
        leaves: ["Should the pastries be split between several boxes?", "How much does a large box cost?"]
      - fact: "Anything containing nuts is wrapped separately."
        answers: ["Must an almond slice get its own wrapping?"]
        leaves: ["Should something with nuts be included?", "Which supplier do the nuts come from?"]
      - fact: "Flat boxes are stacked behind the bread slicer."
        answers: ["Where can an empty carton be found?"]
        leaves: ["Should the box be lined with a doily?", "How many flat boxes are left in the stack?"]
      - fact: "Pastries get a gold sticker and bread gets a green one."
        answers: ["Which sticker: gold or green?", "What colour label goes on a baguette?"]
        leaves: ["Should a name be written on the sticker?", "What colour sticker do sandwiches get?"]
      - fact: "Unsold goods are given to the night shelter at 18:00."
        answers: ["Who gets the leftovers?", "When are the remaining buns donated?"]
        leaves: ["Who drives the unsold goods to the shelter?", "What is the address of the night shelter?"]
      - fact: "Fresh bakes rest for 20 minutes before they are packed."
        answers: ["May a danish be boxed five minutes after leaving the oven?"]
        leaves: ["Should the fresh bakes be packed in one layer or two?", "On which rack do fresh bakes rest?"]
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
        leaves: ["How much does the ladle hold?"]
      - fact: "It carries no blade and is unable to cut food."
        answers: ["Can the robot chop the meat into small pieces?"]
        leaves: ["Would you like your food cut up?"]
      - fact: "A probe lets it measure the temperature of each dish."
        answers: ["Can it check how hot the curry is?"]
        leaves: ["How accurate is the temperature probe?"]
      - fact: "It speaks English and Polish, and no other language."
        answers: ["Can the robot read out the menu in Spanish?", "Which languages does it know?"]
        leaves: ["Should the robot speak English or Polish to you?"]
      - fact: "It freezes whenever a hand comes within 30 cm of it."
        answers: ["Should the robot keep moving with someone's fingers 10 cm away?", "What does it do if a hand gets close?"]
        leaves: ["Which sensor does the robot use to notice a hand?"]
    domain:
      - fact: "Hot dishes held below 65 degrees are withdrawn from the canteen line."
        answers: ["May a lasagne that measures 58 degrees be served?"]
        leaves: ["Which hot dish should be served?", "Above what temperature are cold dishes withdrawn from the line?"]
      - fact: "A standard portion of rice is 180 g."
        answers: ["How much does a regular helping of rice weigh?"]
        leaves: ["With rice or without?", "Which variety of rice does the canteen cook?"]
      - fact: "Hot meals go on china plates; the melamine ones are for salads."
        answers: ["Which plate: china or melamine?"]
        leaves: ["Should the salad come on a separate plate?", "Where are the china plates stacked?"]
      - fact: "Fish is on the menu on Fridays only."
        answers: ["Is cod available on a Tuesday?", "On which day can diners get fish?"]
        leaves: ["Should the fish come with lemon?", "How much does the fish cost?"]
      - fact: "Dirty trays go on the conveyor beside the exit."
        answers: ["Where should a tray be left after the meal?"]
        leaves: ["Do you want a tray?", "How often is the tray conveyor cleaned?"]
      - fact: "When a pan is nearly empty, call Chef Marek."
        answers: ["Who needs to know that the mash is running out?"]
        leaves: ["Where does an empty pan go?", "How many portions does a full pan hold?"]
      - fact: "Second helpings are free after 13:30."
        answers: ["Does a refill cost anything at two in the afternoon?"]
        leaves: ["Should a second helping be put aside?", "How big is a second helping?"]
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
        leaves: ["How long does Deli-Bot take to wrap a sandwich?"]
      - fact: "Its slicer cuts from 2 mm to 15 mm thick."
        answers: ["Can it shave ham to half a millimetre?", "What is the thickest slice it can cut?"]
        leaves: ["How often is the slicer's blade sharpened?"]
      - fact: "Deli-Bot puts on fresh gripper covers between orders."
        answers: ["Should the robot reuse its covers for the next customer?"]
        leaves: ["What are the gripper covers made of?"]
      - fact: "It cannot work screw tops."
        answers: ["Can it twist the lid off a jar of gherkins?"]
        leaves: ["Can it work ring pulls?"]
      - fact: "It runs on mains power and prints its own labels."
        answers: ["What powers the robot?", "Can the robot produce a name label?"]
        leaves: ["What size are the labels it prints?"]
    domain:
      - fact: "All dairy lives in the top drawer of the chiller."
        answers: ["Where is the cheddar?", "Which drawer does the butter go back into?"]
        leaves: ["Should the sandwich be made without dairy?", "How cold is the chiller kept?"]
      - fact: "Gluten-free orders are prepared on the purple board."
        answers: ["Which board is used for a coeliac customer?"]
        leaves: ["Should the bread be gluten-free?", "Where is the purple board kept?"]
      - fact: "Sandwiches are wrapped in paper; foil is reserved for baked potatoes."
        answers: ["Which wrapping: paper or foil?"]
        leaves: ["Should the sandwich be wrapped whole or in halves?", "Where is the roll of wrapping paper?"]
      - fact: "The deli allows at most four fillings in one sandwich."
        answers: ["May a customer have six fillings?", "What is the limit on fillings?"]
        leaves: ["Which fillings should go in?", "How much does each extra filling cost?"]
      - fact: "Opened packs of meat are thrown out after two days."
        answers: ["Can salami opened four days ago still be used here?"]
        leaves: ["Which meat should be used?", "On which shelf are opened packs of meat kept?"]
      - fact: "Toasties spend three minutes in the press."
        answers: ["How long is a toasted sandwich grilled?"]
        leaves: ["Should the toastie be cut into triangles?", "What temperature is the press set to?"]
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
        leaves: ["How far can its two arms reach?"]
      - fact: "It controls the induction hob wirelessly but cannot operate the oven."
        answers: ["Can it switch the oven on for a pasta bake?", "Is the robot able to turn the hob down?"]
        leaves: ["From how far away can it control the hob?"]
      - fact: "It has no sense of taste or smell."
        answers: ["Can the robot sample the sauce to judge its flavour?"]
        leaves: ["How should the sauce taste: mild or fiery?"]
      - fact: "If a pan starts to boil over, it halves the power."
        answers: ["What does the robot do when foam runs over the rim?"]
        leaves: ["How does the robot notice that a pan is boiling over?"]
      - fact: "It can keep up to three timers running."
        answers: ["Can it time two pans at once?", "How many countdowns can it track?"]
        leaves: ["What sound do its timers make?"]
      - fact: "Its hands are waterproof up to the wrist."
        answers: ["Can the robot's fingers get wet?"]
        leaves: ["How much heat can its hands withstand?"]
    domain:
      - fact: "Dry goods are stored in the tall cupboard left of the window."
        answers: ["Where is the dried spaghetti?", "Which cupboard holds the flour?"]
        leaves: ["Which brand of dried pasta should be used?", "Where are the frozen goods stored?"]
      - fact: "The house recipe book gives 11 minutes for penne."
        answers: ["How long should penne boil?"]
        leaves: ["Should the penne be wholemeal or plain?", "How much penne does the recipe book allow per person?"]
      - fact: "Use the steel pot for pasta; the copper pot is only for jam."
        answers: ["Which pot: steel or copper?"]
        leaves: ["Should the pasta be served straight from the pot?", "How many litres does the steel pot hold?"]
      - fact: "Cooking water is salted at 8 g per litre."
        answers: ["How much salt goes into two litres of water?"]
        leaves: ["Should oil be added to the cooking water?", "Which salt should be used: sea or table?"]
      - fact: "Metal utensils are banned from the non-stick pans."
        answers: ["May a steel whisk be used in the non-stick saucepan?"]
        leaves: ["Where do the non-stick pans hang?", "Are the non-stick pans allowed in the dishwasher here?"]
      - fact: "The extractor fan runs on level 2 whenever the hob is on."
        answers: ["Which fan setting is used during cooking?"]
        leaves: ["Should the light on the extractor be switched on?", "How often is the extractor fan's filter changed?"]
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
        leaves: ["How long does the scoop take to heat up?"]
      - fact: "Cone rack on the robot holds two cones at a time."
        answers: ["Can it hold five cones at once?"]
        leaves: ["Can the cone rack be taken off the robot?"]
      - fact: "Available actions: scoop, sprinkle, drizzle, hand over. No others."
        answers: ["Can the robot wipe the tables?", "Is it able to drizzle sauce?"]
        leaves: ["How many sauces can the robot drizzle at once?"]
      - fact: "Identifies tubs by barcode; camera is black-and-white."
        answers: ["How does the robot know which tub is which?", "Can it see whether a sorbet is pink?"]
        leaves: ["What is the resolution of its camera?"]
      - fact: "Rinses the scoop at every change of flavour."
        answers: ["Should the robot rinse between the mint and the mango?"]
        leaves: ["How much water does it use to rinse the scoop?"]
    domain:
      - fact: "One scoop at this parlour weighs 70 g."
        answers: ["How many grams is a double scoop?"]
        leaves: ["Should an extra scoop be added?", "How much does one scoop cost?"]
      - fact: "Sorbets sit in the back row of the display freezer."
        answers: ["Where is the lemon sorbet?"]
        leaves: ["Should it be sorbet or ice cream?", "How cold is the display freezer kept?"]
      - fact: "Customers may taste two flavours free of charge, and no more."
        answers: ["Is a third free sample allowed?", "How many tasters does a customer get?"]
        leaves: ["Which flavours would you like to taste?", "Where are the tasting spoons?"]
      - fact: "Ice cream is rung up on the front till and cakes on the side till."
        answers: ["Which till: front or side?"]
        leaves: ["Should a cake be added to the order?", "Does the front till accept cards?"]
      - fact: "A dropped cone is replaced at no cost."
        answers: ["Must a child whose cone fell on the floor pay for a new one?"]
        leaves: ["Should the cone be dipped in chocolate?", "Is a spilt milkshake replaced at no cost?"]
      - fact: "If the freezer alarm sounds, phone Mr Bellini."
        answers: ["Who should be contacted when the freezer starts beeping its warning?"]
        leaves: ["At what temperature does the freezer alarm go off?", "What is Mr Bellini's phone number?"]
      - fact: "Wafers are in the red tin."
        answers: ["Which container holds the wafers?"]
        leaves: ["With a wafer or without?", "How many wafers are left in the tin?"]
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
        leaves: ["How long is the robot from front to back?"]
      - fact: "It handles plates and cutlery well, but it cannot grip stemware."
        answers: ["Can the robot put out goblets with stems?", "Is it able to lay forks?"]
        leaves: ["How many seconds does it take to lay one set of cutlery?"]
      - fact: "It has no means of making a flame."
        answers: ["Can it strike a match for the candles?"]
        leaves: ["Should there be a real flame or an electric candle?"]
      - fact: "It always stops and lets guests go first."
        answers: ["What does the robot do when a diner crosses its path?"]
        leaves: ["From how far away does the robot notice a guest?"]
      - fact: "Its tray takes twelve plates, and a charge lasts seven hours."
        answers: ["Can it bring ten plates in one go?", "Will the battery get through a nine-hour shift?"]
        leaves: ["How long does a full recharge take?"]
    domain:
      - fact: "All table linen is in the oak dresser by the kitchen door."
        answers: ["Where are the tablecloths?", "Where should clean cloth napkins be fetched from?"]
        leaves: ["Should the linen napkins be folded into fans?", "On which day is the table linen laundered?"]
      - fact: "The restaurant uses white cloths at dinner and checked ones at lunch."
        answers: ["Which cloth: white or checked?"]
        leaves: ["Should a runner be laid over the cloth?", "How far should the cloth hang over the edge in this restaurant?"]
      - fact: "Cutlery is laid 2 cm from the table's edge."
        answers: ["How far in from the edge should a knife lie?"]
        leaves: ["Should children's cutlery be laid?", "How far from the table's edge are the glasses placed?"]
      - fact: "Parties of more than eight are seated in the garden room."
        answers: ["Where does a group of twelve sit?"]
        leaves: ["Should the party be seated at one table or two?", "Is the garden room heated?"]
      - fact: "Tables must be ready 15 minutes before the booking."
        answers: ["By when must the table be laid for a 19:00 reservation?"]
        leaves: ["Should the booking be moved to a later time?", "How long is a table held after the booking time?"]
      - fact: "Breakages are reported to the head waiter, Sami."
        answers: ["Who should hear about a smashed saucer?"]
        leaves: ["Are guests charged for breakages?", "When does Sami's shift start?"]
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
