version: 1
experts:
  - name: bartender
    knowledge: >
      Every cocktail gets two measures of spirit. Cocktails are shaken for 15 seconds.
      A used shaker goes to the sink. Bottles are kept on the back shelf, and ice in the freezer.

tasks:
  cocktail:
    text: make a cocktail
    unknowns:
      kind: {ask: "Which cocktail would you like?", options: [margarita, daiquiri, gimlet]}
      drinks: {ask: "How many drinks should be made?", least: 1, most: 3}
      measures: {ask: "How many measures of spirit go into a drink?", least: 1, most: 4}
      ice: {ask: "Would you like ice in it?", options: [yes, no]}
      salt: {ask: "Would you like salt on the rim?", options: [yes, no]}
      lid: {ask: "Must a shaker be closed before it is shaken?", options: [yes, no]}
      seconds: {ask: "For how many seconds is the drink shaken?", least: 1, most: 60}
      table: {ask: "Where should it be served?", options: [user, window table, corner table]}
      used: {ask: "Where does the used shaker go?", options: [sink, mixing station]}
      attempts: {ask: "How many attempts does the robot make before it calls staff?", least: 1, most: 9}
    count: $drinks
    parts:
      - {do: pour a measure of tequila into the shaker, count: $measures, when: {kind: margarita}}
      - {do: pour a measure of rum into the shaker, count: $measures, when: {kind: daiquiri}}
      - {do: pour a measure of gin into the shaker, count: $measures, when: {kind: gimlet}}
      - {do: pour a measure of orange liqueur into the shaker, when: {kind: margarita}}
      - {do: pour a measure of syrup into the shaker, when: {kind: [daiquiri, gimlet]}}
      - {do: pour a measure of lime juice into the shaker}
      - {do: pour a measure of ice into the shaker, when: {ice: yes}}
      - {do: salt the rim of the glass, when: {kind: margarita, salt: yes}}
      - {do: put the lid on the shaker, when: {lid: yes}}
      - {do: start shaking the shaker}
      - {wait: $seconds}
      - {do: stop shaking the shaker}
      - {do: strain the shaker into the glass}
      - {goal: shaker to $used}
      - {goal: full glass served at $table}
