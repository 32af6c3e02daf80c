# After a one, the roller's dog and the leading dog change front fields.
name: byt-plads
description: En etter bytter plads med den forreste hund.
own_rules:
  - name: byt plads
    when: {rolled: [1]}
    then: {who: first, swap: true}
