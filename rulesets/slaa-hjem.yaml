# Landing on the same field number as another dog sends that one back to its doghouse.
name: slaa-hjem
description: Lander man ved siden af en anden hund, må den begynde forfra.
own_rules:
  - name: slå hjem
    when: {beside: true}
    then: {who: beside, go_to: 0}
