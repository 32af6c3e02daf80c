# It takes a six to leave the doghouse. A dog that is still there after
# the first or second roll of its turn tries again.
name: tre-forsoeg
description: Man har tre forsøg til at slå den sekser, der får hunden ud af hundehuset.
start_on: [6]
own_rules:
  - name: tre forsøg
    when: {field: [0], roll_in_turn: [1, 2]}
    then: {turn: again}
