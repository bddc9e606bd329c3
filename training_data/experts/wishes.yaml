# Model-written and model-labelled.
version: 1
settings:
  - request: "Make me a sandwich"
    wishes:
      - request: "a ham sandwich with mustard please"
        settles: ["Which sandwich would you like?", "How many sandwiches should be made?", "Would you like mustard?"]
        leaves: ["How many tomato slices should go in?", "For how many minutes should it be toasted?",
          "Where should it be served?"]
      - request: "Make me a sandwich, hold the tomato, and bring it to my desk"
        settles: ["How many sandwiches should be made?", "How many tomato slices should go in?",
          "Where should it be served?"]
        leaves: ["Which sandwich would you like?", "Would you like mustard?", "For how many minutes should it be toasted?"]
      - request: "Cheese sandwiches, 3 slices of tomato in each, toasted for two minutes"
        settles: ["Which sandwich would you like?", "How many tomato slices should go in?",
          "For how many minutes should it be toasted?"]
        leaves: ["How many sandwiches should be made?", "Would you like mustard?", "Where should it be served?"]
      - request: "sandwiches for the meeting room, no mustard, give them 4 min in the toaster"
        settles: ["Would you like mustard?", "For how many minutes should it be toasted?", "Where should it be served?"]
        leaves: ["Which sandwich would you like?", "How many sandwiches should be made?",
          "How many tomato slices should go in?"]
  - request: "Make a pot of tea"
    wishes:
      - request: "Earl Grey with milk and two sugars"
        settles: ["Which tea would you like?", "How many sugar cubes should be added?", "Should milk be added?"]
        leaves: ["How many lemon slices should be added?", "For how many minutes should it steep?",
          "Where should the tea be brought?"]
      - request: "tea with a slice of lemon, steeped 4 minutes"
        settles: ["How many lemon slices should be added?", "For how many minutes should it steep?"]
        leaves: ["Which tea would you like?", "How many sugar cubes should be added?", "Should milk be added?",
          "Where should the tea be brought?"]
      - request: "Can I get some tea out on the balcony? No sugar, no lemon, no milk"
        settles: ["How many sugar cubes should be added?", "How many lemon slices should be added?", "Should milk be added?",
          "Where should the tea be brought?"]
        leaves: ["Which tea would you like?", "For how many minutes should it steep?"]
      - request: "green tea, let it sit for three minutes then take it to the study"
        settles: ["Which tea would you like?", "For how many minutes should it steep?", "Where should the tea be brought?"]
        leaves: ["How many sugar cubes should be added?", "How many lemon slices should be added?", "Should milk be added?"]
  - request: "Toss a salad"
    wishes:
      - request: "Greek salad with 8 olives"
        settles: ["Which salad would you like?", "How many olives should go in?"]
        leaves: ["How many cherry tomatoes should go in?", "Would you like croutons?",
          "For how many seconds should it be tossed?", "Where should the salad be served?"]
      - request: "a salad with six cherry tomatoes and croutons, toss it for half a minute"
        settles: ["How many cherry tomatoes should go in?", "Would you like croutons?",
          "For how many seconds should it be tossed?"]
        leaves: ["Which salad would you like?", "How many olives should go in?", "Where should the salad be served?"]
      - request: "Salad for table 4, skip the olives and the croutons"
        settles: ["How many olives should go in?", "Would you like croutons?", "Where should the salad be served?"]
        leaves: ["Which salad would you like?", "How many cherry tomatoes should go in?",
          "For how many seconds should it be tossed?"]
      - request: "garden salad with olives but no tomatoes, tossed 20 seconds, served on the patio"
        settles: ["Which salad would you like?", "How many cherry tomatoes should go in?",
          "For how many seconds should it be tossed?", "Where should the salad be served?"]
        leaves: ["How many olives should go in?", "Would you like croutons?"]
  - request: "Put together a bouquet"
    wishes:
      - request: "Just three roses and nothing else"
        settles: ["How many roses should go in?", "How many tulips should go in?"]
        leaves: ["Which wrapping would you like?", "Should a ribbon be added?", "Where should the bouquet be delivered?"]
      - request: "five tulips and some roses, wrapped in brown paper with a ribbon"
        settles: ["How many tulips should go in?", "Which wrapping would you like?", "Should a ribbon be added?"]
        leaves: ["How many roses should go in?", "Where should the bouquet be delivered?"]
      - request: "Send a bouquet to the maternity ward, no ribbon please"
        settles: ["Should a ribbon be added?", "Where should the bouquet be delivered?"]
        leaves: ["How many roses should go in?", "How many tulips should go in?", "Which wrapping would you like?"]
      - request: "A dozen roses in cellophane, bring them to the front desk"
        settles: ["How many roses should go in?", "Which wrapping would you like?", "Where should the bouquet be delivered?"]
        leaves: ["How many tulips should go in?", "Should a ribbon be added?"]
  - request: "Pack a parcel"
    wishes:
      - request: "Pack a parcel and put a fragile sticker on it"
        settles: ["How many parcels should be packed?", "Should a fragile sticker be added?"]
        leaves: ["Which kind of box would you like?", "How many air cushions should go in?", "Where should it be left?"]
      - request: "use double-wall cardboard boxes, 4 air cushions in each"
        settles: ["Which kind of box would you like?", "How many air cushions should go in?"]
        leaves: ["How many parcels should be packed?", "Should a fragile sticker be added?", "Where should it be left?"]
      - request: "three parcels, no air cushions, leave them at the loading dock"
        settles: ["How many parcels should be packed?", "How many air cushions should go in?", "Where should it be left?"]
        leaves: ["Which kind of box would you like?", "Should a fragile sticker be added?"]
      - request: "Pack these in wooden boxes with air cushions, no fragile stickers, and drop them in the mail room"
        settles: ["Which kind of box would you like?", "Should a fragile sticker be added?", "Where should it be left?"]
        leaves: ["How many parcels should be packed?", "How many air cushions should go in?"]
  - request: "Print a document"
    wishes:
      - request: "20 copies on recycled A4"
        settles: ["Which paper would you like?", "How many copies should be printed?"]
        leaves: ["How many pages should go on each sheet?", "Should a cover sheet be added?",
          "Where should the printout be left?"]
      - request: "print the slides four to a sheet and bring them to me"
        settles: ["How many pages should go on each sheet?", "Where should the printout be left?"]
        leaves: ["Which paper would you like?", "How many copies should be printed?", "Should a cover sheet be added?"]
      - request: "One copy of the contract, without a cover sheet"
        settles: ["How many copies should be printed?", "Should a cover sheet be added?"]
        leaves: ["Which paper would you like?", "How many pages should go on each sheet?",
          "Where should the printout be left?"]
      - request: "Print it on glossy paper, 2 pages per sheet, with a cover sheet, and leave it in my pigeonhole"
        settles: ["Which paper would you like?", "How many pages should go on each sheet?", "Should a cover sheet be added?",
          "Where should the printout be left?"]
        leaves: ["How many copies should be printed?"]
  - request: "Do the laundry"
    wishes:
      - request: "Run these on the delicates cycle, no softener"
        settles: ["Which wash programme would you like?", "Should fabric softener be added?"]
        leaves: ["How many detergent pods should go in?", "For how many minutes should it be tumble dried?",
          "Where should the clean laundry be put?"]
      - request: "wash my towels with two pods and tumble dry for 40 minutes"
        settles: ["How many detergent pods should go in?", "For how many minutes should it be tumble dried?"]
        leaves: ["Which wash programme would you like?", "Should fabric softener be added?",
          "Where should the clean laundry be put?"]
      - request: "Wash these 6 shirts with softener and leave them on my bed"
        settles: ["Should fabric softener be added?", "Where should the clean laundry be put?"]
        leaves: ["Which wash programme would you like?", "How many detergent pods should go in?",
          "For how many minutes should it be tumble dried?"]
      - request: "cotton programme, one pod, half an hour in the dryer, then into the airing cupboard"
        settles: ["Which wash programme would you like?", "How many detergent pods should go in?",
          "For how many minutes should it be tumble dried?", "Where should the clean laundry be put?"]
        leaves: ["Should fabric softener be added?"]
  - request: "Lay the table"
    wishes:
      - request: "Lay the table with six plates and candles"
        settles: ["How many plates should be laid?", "Would you like candles?"]
        leaves: ["How many wine glasses should be set out?", "Which tablecloth would you like?",
          "Where should the table be laid?"]
      - request: "set the table in the garden, checked tablecloth, no wine glasses"
        settles: ["How many wine glasses should be set out?", "Which tablecloth would you like?",
          "Where should the table be laid?"]
        leaves: ["How many plates should be laid?", "Would you like candles?"]
      - request: "4 plates, 2 wine glasses, skip the candles"
        settles: ["How many plates should be laid?", "How many wine glasses should be set out?", "Would you like candles?"]
        leaves: ["Which tablecloth would you like?", "Where should the table be laid?"]
      - request: "Lay up in the dining room with the white linen cloth and wine glasses"
        settles: ["Which tablecloth would you like?", "Where should the table be laid?"]
        leaves: ["How many plates should be laid?", "How many wine glasses should be set out?", "Would you like candles?"]
  - request: "Prepare a toolkit"
    wishes:
      - request: "I need a Phillips screwdriver and twelve screws"
        settles: ["Which screwdriver would you like?", "How many screws should be packed?"]
        leaves: ["How many wall plugs should be packed?", "Should a tape measure be added?",
          "Where should the kit be taken?"]
      - request: "kit to bay 3 please: a screwdriver, screws, 10 wall plugs and a tape measure"
        settles: ["How many wall plugs should be packed?", "Should a tape measure be added?",
          "Where should the kit be taken?"]
        leaves: ["Which screwdriver would you like?", "How many screws should be packed?"]
      - request: "Pack a kit with 8 screws, no wall plugs, no tape measure"
        settles: ["How many screws should be packed?", "How many wall plugs should be packed?",
          "Should a tape measure be added?"]
        leaves: ["Which screwdriver would you like?", "Where should the kit be taken?"]
      - request: "bring me a kit with a Torx screwdriver and wall plugs, I'm at the lathe"
        settles: ["Which screwdriver would you like?", "Where should the kit be taken?"]
        leaves: ["How many screws should be packed?", "How many wall plugs should be packed?",
          "Should a tape measure be added?"]
  - request: "Pack a picnic"
    wishes:
      - request: "Picnic with four apples, some brie and a blanket"
        settles: ["How many apples should be packed?", "Which cheese would you like?", "Would you like a blanket?"]
        leaves: ["How many bottles of water should be packed?", "Where should the basket be left?"]
      - request: "pack a picnic with apples and a bottle of water, leave it by the front door"
        settles: ["How many bottles of water should be packed?", "Where should the basket be left?"]
        leaves: ["How many apples should be packed?", "Which cheese would you like?", "Would you like a blanket?"]
      - request: "3 bottles of water, no apples, and we don't need a blanket"
        settles: ["How many apples should be packed?", "How many bottles of water should be packed?",
          "Would you like a blanket?"]
        leaves: ["Which cheese would you like?", "Where should the basket be left?"]
      - request: "Put cheddar in the picnic basket and load it into the car boot"
        settles: ["Which cheese would you like?", "Where should the basket be left?"]
        leaves: ["How many apples should be packed?", "How many bottles of water should be packed?",
          "Would you like a blanket?"]
  - request: "Bake a pizza"
    wishes:
      - request: "two margheritas"
        settles: ["Which pizza would you like?", "How many pizzas should be made?"]
        leaves: ["How many slices should each pizza be cut into?", "Would you like chilli oil?",
          "For how many minutes should it bake?", "Where should it be served?"]
      - request: "A pizza cut in eight, with chilli oil"
        settles: ["How many pizzas should be made?", "How many slices should each pizza be cut into?",
          "Would you like chilli oil?"]
        leaves: ["Which pizza would you like?", "For how many minutes should it bake?", "Where should it be served?"]
      - request: "pepperoni pizzas for the games room, bake them 12 minutes"
        settles: ["Which pizza would you like?", "For how many minutes should it bake?", "Where should it be served?"]
        leaves: ["How many pizzas should be made?", "How many slices should each pizza be cut into?",
          "Would you like chilli oil?"]
      - request: "Pizzas out to the terrace, 6 slices each, ten minutes in the oven, hold the chilli oil"
        settles: ["How many slices should each pizza be cut into?", "Would you like chilli oil?",
          "For how many minutes should it bake?", "Where should it be served?"]
        leaves: ["Which pizza would you like?", "How many pizzas should be made?"]
  - request: "Cook an omelette"
    wishes:
      - request: "three-egg mushroom omelette please"
        settles: ["Which omelette would you like?", "How many eggs should be used?"]
        leaves: ["Should chives be added?", "For how many minutes should it cook?", "Where should it be served?"]
      - request: "An omelette with chives, cooked for 3 minutes"
        settles: ["Should chives be added?", "For how many minutes should it cook?"]
        leaves: ["Which omelette would you like?", "How many eggs should be used?", "Where should it be served?"]
      - request: "omelette from 2 eggs, without chives, I'll eat it here"
        settles: ["How many eggs should be used?", "Should chives be added?", "Where should it be served?"]
        leaves: ["Which omelette would you like?", "For how many minutes should it cook?"]
      - request: "Do me a cheese omelette, four minutes in the pan, and serve it at the breakfast bar"
        settles: ["Which omelette would you like?", "For how many minutes should it cook?", "Where should it be served?"]
        leaves: ["How many eggs should be used?", "Should chives be added?"]
  - request: "Make pancakes"
    wishes:
      - request: "Five pancakes with strawberries and maple syrup"
        settles: ["How many pancakes should be made?", "Would you like maple syrup?"]
        leaves: ["Which pancakes would you like?", "How many strawberries should go on top?",
          "For how many seconds should each side be fried?"]
      - request: "buckwheat pancakes, 45 seconds a side"
        settles: ["Which pancakes would you like?", "For how many seconds should each side be fried?"]
        leaves: ["How many pancakes should be made?", "How many strawberries should go on top?",
          "Would you like maple syrup?"]
      - request: "pancakes topped with 4 strawberries, no syrup, fry each side for a minute"
        settles: ["How many strawberries should go on top?", "Would you like maple syrup?",
          "For how many seconds should each side be fried?"]
        leaves: ["Which pancakes would you like?", "How many pancakes should be made?"]
      - request: "One buttermilk pancake, skip the strawberries"
        settles: ["Which pancakes would you like?", "How many pancakes should be made?",
          "How many strawberries should go on top?"]
        leaves: ["Would you like maple syrup?", "For how many seconds should each side be fried?"]
  - request: "Serve ice cream"
    wishes:
      - request: "2 scoops of pistachio"
        settles: ["Which flavour would you like?", "How many scoops should be served?"]
        leaves: ["How many wafers should be added?", "Would you like sprinkles?", "Where should the ice cream be brought?"]
      - request: "Ice cream with a wafer and sprinkles"
        settles: ["How many wafers should be added?", "Would you like sprinkles?"]
        leaves: ["Which flavour would you like?", "How many scoops should be served?",
          "Where should the ice cream be brought?"]
      - request: "vanilla ice cream, no wafers, bring it out to the pool"
        settles: ["Which flavour would you like?", "How many wafers should be added?",
          "Where should the ice cream be brought?"]
        leaves: ["How many scoops should be served?", "Would you like sprinkles?"]
      - request: "Could I have a scoop of ice cream here at the counter, with wafers but without sprinkles"
        settles: ["How many scoops should be served?", "Would you like sprinkles?", "Where should the ice cream be brought?"]
        leaves: ["Which flavour would you like?", "How many wafers should be added?"]
  - request: "Heat some soup"
    wishes:
      - request: "a bowl of tomato soup, heated for three minutes"
        settles: ["Which soup would you like?", "How many bowls should be served?",
          "For how many minutes should it be heated?"]
        leaves: ["How many bread rolls should come with it?", "Should cream be added?", "Where should it be served?"]
      - request: "Soup with two rolls, hold the cream"
        settles: ["How many bread rolls should come with it?", "Should cream be added?"]
        leaves: ["Which soup would you like?", "How many bowls should be served?",
          "For how many minutes should it be heated?", "Where should it be served?"]
      - request: "4 bowls of soup to the staff room, no bread rolls"
        settles: ["How many bowls should be served?", "How many bread rolls should come with it?",
          "Where should it be served?"]
        leaves: ["Which soup would you like?", "Should cream be added?", "For how many minutes should it be heated?"]
      - request: "heat the leek soup for 5 mins, stir in cream and bring it to me"
        settles: ["Which soup would you like?", "Should cream be added?", "For how many minutes should it be heated?",
          "Where should it be served?"]
        leaves: ["How many bowls should be served?", "How many bread rolls should come with it?"]
  - request: "Grill a burger"
    wishes:
      - request: "A chicken burger, hold the pickles"
        settles: ["Which burger would you like?", "How many burgers should be made?", "How many pickle slices should go on?"]
        leaves: ["How many bacon rashers should go on?", "Would you like ketchup?"]
      - request: "burgers with ketchup, pickles and two rashers of bacon each"
        settles: ["How many bacon rashers should go on?", "Would you like ketchup?"]
        leaves: ["Which burger would you like?", "How many burgers should be made?", "How many pickle slices should go on?"]
      - request: "3 burgers, four pickle slices on each, no bacon, no ketchup"
        settles: ["How many burgers should be made?", "How many pickle slices should go on?",
          "How many bacon rashers should go on?", "Would you like ketchup?"]
        leaves: ["Which burger would you like?"]
      - request: "we'd like beef burgers with pickles"
        settles: ["Which burger would you like?"]
        leaves: ["How many burgers should be made?", "How many pickle slices should go on?",
          "How many bacon rashers should go on?", "Would you like ketchup?"]
  - request: "Make hot chocolate"
    wishes:
      - request: "One mug of white hot chocolate with whipped cream"
        settles: ["Which chocolate would you like?", "How many mugs should be made?", "Would you like whipped cream?"]
        leaves: ["How many marshmallows should go on top?", "For how many seconds should it be whisked?"]
      - request: "hot chocolate with 5 marshmallows, whisk it for half a minute"
        settles: ["How many marshmallows should go on top?", "For how many seconds should it be whisked?"]
        leaves: ["Which chocolate would you like?", "How many mugs should be made?", "Would you like whipped cream?"]
      - request: "Two hot chocolates, no marshmallows and no cream"
        settles: ["How many mugs should be made?", "How many marshmallows should go on top?",
          "Would you like whipped cream?"]
        leaves: ["Which chocolate would you like?", "For how many seconds should it be whisked?"]
      - request: "dark hot chocolate with marshmallows, whisked for fifteen seconds"
        settles: ["Which chocolate would you like?", "For how many seconds should it be whisked?"]
        leaves: ["How many mugs should be made?", "How many marshmallows should go on top?", "Would you like whipped cream?"]
  - request: "Fill a fruit bowl"
    wishes:
      - request: "only four bananas and nothing else"
        settles: ["How many bananas should go in?", "How many oranges should go in?", "Should grapes be added?"]
        leaves: ["Which bowl would you like?", "Where should the bowl be put?"]
      - request: "Fill the glass bowl with bananas and 6 oranges"
        settles: ["How many oranges should go in?", "Which bowl would you like?"]
        leaves: ["How many bananas should go in?", "Should grapes be added?", "Where should the bowl be put?"]
      - request: "a fruit bowl with grapes for the reception desk"
        settles: ["Should grapes be added?", "Where should the bowl be put?"]
        leaves: ["How many bananas should go in?", "How many oranges should go in?", "Which bowl would you like?"]
      - request: "Use the wooden bowl, leave out the bananas, and set it on the sideboard"
        settles: ["How many bananas should go in?", "Which bowl would you like?", "Where should the bowl be put?"]
        leaves: ["How many oranges should go in?", "Should grapes be added?"]
  - request: "Wrap a present"
    wishes:
      - request: "Wrap three presents in the gold paper"
        settles: ["Which wrapping paper would you like?", "How many presents should be wrapped?"]
        leaves: ["How many bows should go on each?", "Should a gift tag be added?", "Where should it be put afterwards?"]
      - request: "wrap the presents with a bow and a gift tag on each and put them under the tree"
        settles: ["How many bows should go on each?", "Should a gift tag be added?", "Where should it be put afterwards?"]
        leaves: ["Which wrapping paper would you like?", "How many presents should be wrapped?"]
      - request: "one present to wrap, no bows, no tag"
        settles: ["How many presents should be wrapped?", "How many bows should go on each?", "Should a gift tag be added?"]
        leaves: ["Which wrapping paper would you like?", "Where should it be put afterwards?"]
      - request: "Do the gifts in the dinosaur paper with bows, then hide them in the wardrobe"
        settles: ["Which wrapping paper would you like?", "Where should it be put afterwards?"]
        leaves: ["How many presents should be wrapped?", "How many bows should go on each?", "Should a gift tag be added?"]
  - request: "Cook pasta"
    wishes:
      - request: "Penne, boiled for 9 minutes"
        settles: ["Which pasta shape would you like?", "For how many minutes should the pasta boil?"]
        leaves: ["How many portions should be made?", "How many meatballs should go in each portion?",
          "Would you like parmesan?"]
      - request: "two portions of pasta with meatballs and parmesan"
        settles: ["How many portions should be made?", "Would you like parmesan?"]
        leaves: ["Which pasta shape would you like?", "How many meatballs should go in each portion?",
          "For how many minutes should the pasta boil?"]
      - request: "spaghetti with five meatballs per portion, skip the parmesan"
        settles: ["Which pasta shape would you like?", "How many meatballs should go in each portion?",
          "Would you like parmesan?"]
        leaves: ["How many portions should be made?", "For how many minutes should the pasta boil?"]
      - request: "Cook 3 portions of pasta for eleven minutes, without meatballs"
        settles: ["How many portions should be made?", "How many meatballs should go in each portion?",
          "For how many minutes should the pasta boil?"]
        leaves: ["Which pasta shape would you like?", "Would you like parmesan?"]
  - request: "Make porridge"
    wishes:
      - request: "porridge with almond milk and a spoon of honey"
        settles: ["Which milk would you like it made with?", "How many spoons of honey should be added?"]
        leaves: ["How many dates should be added?", "Should cinnamon be added?", "For how many minutes should it simmer?"]
      - request: "Porridge with three dates and cinnamon, simmer for 6 minutes"
        settles: ["How many dates should be added?", "Should cinnamon be added?", "For how many minutes should it simmer?"]
        leaves: ["Which milk would you like it made with?", "How many spoons of honey should be added?"]
      - request: "no honey, no dates and no cinnamon in my porridge thanks"
        settles: ["How many spoons of honey should be added?", "How many dates should be added?",
          "Should cinnamon be added?"]
        leaves: ["Which milk would you like it made with?", "For how many minutes should it simmer?"]
      - request: "Simmer my oats in whole milk for five minutes and add dates"
        settles: ["Which milk would you like it made with?", "For how many minutes should it simmer?"]
        leaves: ["How many spoons of honey should be added?", "How many dates should be added?", "Should cinnamon be added?"]
  - request: "Make up the guest bed"
    wishes:
      - request: "Make the bed with the flannel bedding and four pillows"
        settles: ["Which bedding would you like?", "How many pillows should go on the bed?"]
        leaves: ["How many towels should be laid out?", "Would you like a hot water bottle?",
          "Where should the old sheets be put?"]
      - request: "make up the bed, lay out 2 towels, old sheets go in the hamper"
        settles: ["How many towels should be laid out?", "Where should the old sheets be put?"]
        leaves: ["Which bedding would you like?", "How many pillows should go on the bed?",
          "Would you like a hot water bottle?"]
      - request: "just one pillow on the bed please, and tuck in a hot water bottle"
        settles: ["How many pillows should go on the bed?", "Would you like a hot water bottle?"]
        leaves: ["Which bedding would you like?", "How many towels should be laid out?",
          "Where should the old sheets be put?"]
      - request: "Use the blue cotton set, no towels, no hot water bottle, and drop the old sheets in the utility room"
        settles: ["Which bedding would you like?", "How many towels should be laid out?",
          "Would you like a hot water bottle?", "Where should the old sheets be put?"]
        leaves: ["How many pillows should go on the bed?"]
  - request: "Pot some seedlings"
    wishes:
      - request: "Fill six pots with basil seedlings and put them on the windowsill"
        settles: ["Which seedlings would you like potted?", "How many pots should be filled?",
          "Where should the pots be put?"]
        leaves: ["How many seedlings should go in each pot?", "Should fertiliser be added?",
          "For how many seconds should each pot be watered?"]
      - request: "pot up the seedlings, 3 to a pot, no fertiliser"
        settles: ["How many seedlings should go in each pot?", "Should fertiliser be added?"]
        leaves: ["Which seedlings would you like potted?", "How many pots should be filled?",
          "For how many seconds should each pot be watered?", "Where should the pots be put?"]
      - request: "Pot the tomato seedlings with fertiliser and water each pot for ten seconds"
        settles: ["Which seedlings would you like potted?", "Should fertiliser be added?",
          "For how many seconds should each pot be watered?"]
        leaves: ["How many pots should be filled?", "How many seedlings should go in each pot?",
          "Where should the pots be put?"]
      - request: "12 pots, one seedling in each, 5 seconds of water apiece, then into the greenhouse"
        settles: ["How many pots should be filled?", "How many seedlings should go in each pot?",
          "For how many seconds should each pot be watered?", "Where should the pots be put?"]
        leaves: ["Which seedlings would you like potted?", "Should fertiliser be added?"]
  - request: "Pack a lunchbox"
    wishes:
      - request: "lunchbox with a peach yoghurt, crackers and a spoon"
        settles: ["Which yoghurt would you like?", "Should a spoon be added?"]
        leaves: ["How many crackers should be packed?", "How many carrot sticks should be packed?",
          "Where should the lunchbox be put?"]
      - request: "Pack a yoghurt and four crackers and put the box in my school bag"
        settles: ["How many crackers should be packed?", "Where should the lunchbox be put?"]
        leaves: ["Which yoghurt would you like?", "How many carrot sticks should be packed?", "Should a spoon be added?"]
      - request: "Lunch with 6 carrot sticks and a yoghurt, no crackers, don't bother with a spoon"
        settles: ["How many crackers should be packed?", "How many carrot sticks should be packed?",
          "Should a spoon be added?"]
        leaves: ["Which yoghurt would you like?", "Where should the lunchbox be put?"]
      - request: "cherry yoghurt today, skip the carrot sticks, leave the box in the fridge"
        settles: ["Which yoghurt would you like?", "How many carrot sticks should be packed?",
          "Where should the lunchbox be put?"]
        leaves: ["How many crackers should be packed?", "Should a spoon be added?"]
  - request: "Make toast"
    wishes:
      - request: "Two slices of rye toast"
        settles: ["Which bread would you like?", "How many slices should be toasted?"]
        leaves: ["Would you like butter?", "For how many seconds should it be toasted?",
          "Where should the toast be brought?"]
      - request: "toast with butter, 90 seconds in the toaster"
        settles: ["Would you like butter?", "For how many seconds should it be toasted?"]
        leaves: ["Which bread would you like?", "How many slices should be toasted?", "Where should the toast be brought?"]
      - request: "a slice of toast without butter, bring it up to the bedroom"
        settles: ["How many slices should be toasted?", "Would you like butter?", "Where should the toast be brought?"]
        leaves: ["Which bread would you like?", "For how many seconds should it be toasted?"]
      - request: "Toast some sourdough for two minutes and bring it here"
        settles: ["Which bread would you like?", "For how many seconds should it be toasted?",
          "Where should the toast be brought?"]
        leaves: ["How many slices should be toasted?", "Would you like butter?"]
  - request: "Prepare welcome packs"
    wishes:
      - request: "30 welcome packs in green folders"
        settles: ["How many packs should be made?", "Which folder colour would you like?"]
        leaves: ["How many pens should go in each pack?", "How many stickers should go in each pack?",
          "Should a site map be added?", "Where should the packs be left?"]
      - request: "Welcome packs with a pen, stickers and a site map in each, leave them at registration"
        settles: ["How many pens should go in each pack?", "Should a site map be added?", "Where should the packs be left?"]
        leaves: ["How many packs should be made?", "Which folder colour would you like?",
          "How many stickers should go in each pack?"]
      - request: "make fifteen packs, each with only two pens and nothing else inside"
        settles: ["How many packs should be made?", "How many pens should go in each pack?",
          "How many stickers should go in each pack?", "Should a site map be added?"]
        leaves: ["Which folder colour would you like?", "Where should the packs be left?"]
      - request: "red folders, 3 stickers per pack, stack them in the lobby"
        settles: ["Which folder colour would you like?", "How many stickers should go in each pack?",
          "Where should the packs be left?"]
        leaves: ["How many packs should be made?", "How many pens should go in each pack?", "Should a site map be added?"]
  - request: "Make popcorn"
    wishes:
      - request: "Salted popcorn to screen 2 please"
        settles: ["Which popcorn flavour would you like?", "Where should the popcorn be brought?"]
        leaves: ["How many tubs should be filled?", "Should melted butter be added?",
          "For how many seconds should it be popped?"]
      - request: "three tubs of popcorn with melted butter"
        settles: ["How many tubs should be filled?", "Should melted butter be added?"]
        leaves: ["Which popcorn flavour would you like?", "For how many seconds should it be popped?",
          "Where should the popcorn be brought?"]
      - request: "caramel popcorn, no butter, pop it for 150 seconds"
        settles: ["Which popcorn flavour would you like?", "Should melted butter be added?",
          "For how many seconds should it be popped?"]
        leaves: ["How many tubs should be filled?", "Where should the popcorn be brought?"]
      - request: "Pop some corn for two minutes and bring a tub of it to the sofa"
        settles: ["How many tubs should be filled?", "For how many seconds should it be popped?",
          "Where should the popcorn be brought?"]
        leaves: ["Which popcorn flavour would you like?", "Should melted butter be added?"]
  - request: "Fill a box of chocolates"
    wishes:
      - request: "Only nine truffles in the box, nothing else"
        settles: ["How many truffles should go in?", "How many pralines should go in?"]
        leaves: ["Which box would you like?", "Would you like a greeting card?", "Where should the box be sent?"]
      - request: "truffles and pralines in the heart-shaped box, with a card"
        settles: ["Which box would you like?", "Would you like a greeting card?"]
        leaves: ["How many truffles should go in?", "How many pralines should go in?", "Where should the box be sent?"]
      - request: "A box with 6 pralines and a few truffles, no card, send it to room 214"
        settles: ["How many pralines should go in?", "Would you like a greeting card?", "Where should the box be sent?"]
        leaves: ["How many truffles should go in?", "Which box would you like?"]
      - request: "the square tin please, no truffles, and have it sent to my office"
        settles: ["How many truffles should go in?", "Which box would you like?", "Where should the box be sent?"]
        leaves: ["How many pralines should go in?", "Would you like a greeting card?"]
  - request: "Make tacos"
    wishes:
      - request: "four fish tacos with jalapenos"
        settles: ["Which filling would you like?", "How many tacos should be made?"]
        leaves: ["How many jalapeno slices should go on each?", "How many lime wedges should be served?",
          "Would you like sour cream?"]
      - request: "Tacos with sour cream, hold the jalapenos"
        settles: ["How many jalapeno slices should go on each?", "Would you like sour cream?"]
        leaves: ["Which filling would you like?", "How many tacos should be made?", "How many lime wedges should be served?"]
      - request: "2 tacos, a wedge of lime on the side, no sour cream"
        settles: ["How many tacos should be made?", "How many lime wedges should be served?", "Would you like sour cream?"]
        leaves: ["Which filling would you like?", "How many jalapeno slices should go on each?"]
      - request: "black bean tacos, three jalapeno slices on each, without lime"
        settles: ["Which filling would you like?", "How many jalapeno slices should go on each?",
          "How many lime wedges should be served?"]
        leaves: ["How many tacos should be made?", "Would you like sour cream?"]
  - request: "Set up the meeting room"
    wishes:
      - request: "Set up 14 chairs in a horseshoe"
        settles: ["Which seating layout would you like?", "How many chairs should be set out?"]
        leaves: ["How many notepads should be set out?", "Would you like a flip chart?",
          "For how many minutes should the room be aired?"]
      - request: "air the room for ten minutes and put out eight notepads"
        settles: ["How many notepads should be set out?", "For how many minutes should the room be aired?"]
        leaves: ["Which seating layout would you like?", "How many chairs should be set out?",
          "Would you like a flip chart?"]
      - request: "We need twenty chairs, notepads and a flip chart"
        settles: ["How many chairs should be set out?", "Would you like a flip chart?"]
        leaves: ["Which seating layout would you like?", "How many notepads should be set out?",
          "For how many minutes should the room be aired?"]
      - request: "theatre-style seating, no notepads, no flip chart, open the windows for a quarter of an hour"
        settles: ["Which seating layout would you like?", "How many notepads should be set out?",
          "Would you like a flip chart?", "For how many minutes should the room be aired?"]
        leaves: ["How many chairs should be set out?"]
  - request: "Run a bath"
    wishes:
      - request: "Run a bath with lavender oil and a bath bomb"
        settles: ["Which bath oil would you like?", "How many bath bombs should go in?"]
        leaves: ["Should Epsom salts be added?", "For how many minutes should the water run?",
          "Where should the towel be left?"]
      - request: "bath with Epsom salts, let the water run 8 minutes"
        settles: ["Should Epsom salts be added?", "For how many minutes should the water run?"]
        leaves: ["Which bath oil would you like?", "How many bath bombs should go in?", "Where should the towel be left?"]
      - request: "Bath please, no bath bombs, no salts, towel on the radiator"
        settles: ["How many bath bombs should go in?", "Should Epsom salts be added?", "Where should the towel be left?"]
        leaves: ["Which bath oil would you like?", "For how many minutes should the water run?"]
      - request: "run the taps for twelve minutes, add eucalyptus oil and hang my towel on the door"
        settles: ["Which bath oil would you like?", "For how many minutes should the water run?",
          "Where should the towel be left?"]
        leaves: ["How many bath bombs should go in?", "Should Epsom salts be added?"]
  - request: "Feed the dog"
    wishes:
      - request: "Give Rex two scoops of the lamb kibble"
        settles: ["Which dog food would you like served?", "How many scoops of food should be given?"]
        leaves: ["How many biscuits should be given?", "Should salmon oil be added?", "Where should the bowl be put down?"]
      - request: "feed the dog in the porch and give her a biscuit too"
        settles: ["How many biscuits should be given?", "Where should the bowl be put down?"]
        leaves: ["Which dog food would you like served?", "How many scoops of food should be given?",
          "Should salmon oil be added?"]
      - request: "1 scoop of food with salmon oil, no biscuits today"
        settles: ["How many scoops of food should be given?", "How many biscuits should be given?",
          "Should salmon oil be added?"]
        leaves: ["Which dog food would you like served?", "Where should the bowl be put down?"]
      - request: "Chicken kibble without the salmon oil, put his bowl by the back door"
        settles: ["Which dog food would you like served?", "Should salmon oil be added?",
          "Where should the bowl be put down?"]
        leaves: ["How many scoops of food should be given?", "How many biscuits should be given?"]
  - request: "Pour a glass of juice"
    wishes:
      - request: "a glass of apple juice, no ice"
        settles: ["Which juice would you like?", "How many glasses should be poured?", "How many ice cubes should go in?"]
        leaves: ["Would you like a straw?", "Where should it be brought?"]
      - request: "Three glasses of juice with ice cubes and straws, out on the deck"
        settles: ["How many glasses should be poured?", "Would you like a straw?", "Where should it be brought?"]
        leaves: ["Which juice would you like?", "How many ice cubes should go in?"]
      - request: "Bring some grapefruit juice to me"
        settles: ["Which juice would you like?", "Where should it be brought?"]
        leaves: ["How many glasses should be poured?", "How many ice cubes should go in?", "Would you like a straw?"]
      - request: "juice with 2 ice cubes, skip the straw"
        settles: ["How many ice cubes should go in?", "Would you like a straw?"]
        leaves: ["Which juice would you like?", "How many glasses should be poured?", "Where should it be brought?"]
  - request: "Steam some dumplings"
    wishes:
      - request: "Eight pork dumplings"
        settles: ["Which dumplings would you like?", "How many dumplings should be steamed?"]
        leaves: ["Would you like soy sauce?", "For how many minutes should they steam?", "Where should they be served?"]
      - request: "steam some dumplings for 7 minutes and bring them to table nine"
        settles: ["For how many minutes should they steam?", "Where should they be served?"]
        leaves: ["Which dumplings would you like?", "How many dumplings should be steamed?", "Would you like soy sauce?"]
      - request: "10 dumplings with soy sauce please"
        settles: ["How many dumplings should be steamed?", "Would you like soy sauce?"]
        leaves: ["Which dumplings would you like?", "For how many minutes should they steam?",
          "Where should they be served?"]
      - request: "Prawn dumplings, steamed six minutes, hold the soy sauce, I'll have them at the bar"
        settles: ["Which dumplings would you like?", "Would you like soy sauce?", "For how many minutes should they steam?",
          "Where should they be served?"]
        leaves: ["How many dumplings should be steamed?"]
  - request: "Restock the first aid kit"
    wishes:
      - request: "Restock the kit with 25 plasters and nitrile gloves"
        settles: ["How many plasters should go in?", "Which gloves would you like?"]
        leaves: ["How many bandages should go in?", "Should scissors be added?", "Where should the kit be put?"]
      - request: "two bandages, plasters and scissors, then put the kit in the van"
        settles: ["How many bandages should go in?", "Should scissors be added?", "Where should the kit be put?"]
        leaves: ["How many plasters should go in?", "Which gloves would you like?"]
      - request: "put in ten plasters and a bandage, leave out the scissors"
        settles: ["How many plasters should go in?", "How many bandages should go in?", "Should scissors be added?"]
        leaves: ["Which gloves would you like?", "Where should the kit be put?"]
      - request: "Top up the kit with latex gloves and bandages and hang it in the workshop"
        settles: ["Which gloves would you like?", "Where should the kit be put?"]
        leaves: ["How many plasters should go in?", "How many bandages should go in?", "Should scissors be added?"]
  - request: "Decorate cupcakes"
    wishes:
      - request: "Ice a dozen cupcakes with lemon icing"
        settles: ["Which icing would you like?", "How many cupcakes should be decorated?"]
        leaves: ["How many cherries should go on each?", "Should edible glitter be added?",
          "For how many minutes should they chill?", "Where should they be put when finished?"]
      - request: "cupcakes with a cherry and glitter on each, chill them for 20 minutes"
        settles: ["How many cherries should go on each?", "Should edible glitter be added?",
          "For how many minutes should they chill?"]
        leaves: ["Which icing would you like?", "How many cupcakes should be decorated?",
          "Where should they be put when finished?"]
      - request: "Decorate 6 cupcakes, no cherries, and set them on the cake stand when you're done"
        settles: ["How many cupcakes should be decorated?", "How many cherries should go on each?",
          "Where should they be put when finished?"]
        leaves: ["Which icing would you like?", "Should edible glitter be added?", "For how many minutes should they chill?"]
      - request: "chocolate icing and cherries, without glitter, chill half an hour and then put them on the buffet"
        settles: ["Which icing would you like?", "Should edible glitter be added?",
          "For how many minutes should they chill?", "Where should they be put when finished?"]
        leaves: ["How many cupcakes should be decorated?", "How many cherries should go on each?"]
