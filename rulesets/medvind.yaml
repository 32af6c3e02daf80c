# A roll counts two more for the dog whose hind paws are last. In a tie nobody is last.
name: medvind
description: Den bageste hund får to øjne ekstra.
own_rules:
  - name: medvind
    when: {was: last}
    then: {add_pips: 2}
