# What `saycan bench scoring` times.
version: 1
scene: kitchen
requests:
  - Could you fetch the sponge for me?
  - Toss the kettle chips
  - I'd like something fizzy to drink
  - Carry the tea over to the table
  - Get me the redbull and the rice chips
  - Head to the far counter
  - I skipped breakfast, is there anything to eat?
  - The pepsi has gone flat, get rid of it
  - Leave the water bottle on the close counter, please
  - Just hold the energy bar
  - My desk is sticky and I need to wipe it
  - Swap nothing, only hand me a 7up
  - Tidy the lime soda away to the table
  - I feel like crisps with some heat
  - Bin the grapefruit soda and fetch the tea
  - Wait next to the trash can
  - May I have a piece of fruit?
  - Shift the multigrain chips onto the far counter
  - Anything with caffeine would be great
  - Pass me the cola

# With the scene's own, these make the paper's 551 skills, in its families.
skills: 551
more_skills:
  - knock the {object} over
  - place the {object} upright
  - put the {object} in the top drawer
  - put the {object} in the middle drawer
  - put the {object} in the bottom drawer
  - take the {object} out of the top drawer
  - take the {object} out of the middle drawer
  - take the {object} out of the bottom drawer
  - move the {object} near the {other}
  - put the {object} behind the {other}
