version: 1
experts:
  - name: office manager
    knowledge: A sponge is always put out with a snack break, in case of spills.

tasks:
  snack_break:
    text: set up a snack break
    unknowns:
      drink:
        ask: Which drink would you like?
        options: [coke, pepsi, 7up, redbull, grapefruit soda, lime soda, tea, water bottle]
      snack:
        ask: Which snack would you like?
        options: [apple, energy bar, jalapeno chips, multigrain chips, rice chips, kettle chips]
      spot: {ask: "Where should it be set up?", options: [user, table, close counter, far counter]}
      sponge: {ask: "Should a sponge be put out?", options: [yes, no]}
      attempts: {ask: "How many attempts does the robot make before it calls staff?", least: 1, most: 9}
    parts:
      - {goal: $drink to $spot}
      - {goal: $snack to $spot}
      - {goal: sponge to $spot, when: {sponge: yes}}
