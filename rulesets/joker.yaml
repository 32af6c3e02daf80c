# A rule in the family's own words, which the table carries out with `use`.
name: joker
description: Hver spiller har en joker, der giver tre felter.
own_rules:
  - name: joker
    text: Én gang i spillet må du bytte dit kødben til tre felter frem.
    times: 1
