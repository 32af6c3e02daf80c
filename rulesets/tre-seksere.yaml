# A six gives another roll, but the third in a row sends the dog back and ends the turn.
name: tre-seksere
description: En sekser giver et kast mere, men tre i træk sender hunden hjem.
roll_again_on: [6]
own_rules:
  - name: tre seksere
    when: {rolled: [6], in_a_row: 3}
    then: {go_to: 0, turn: over}
