# The game as published, with our readings of what the rules leave open.
# Every other ruleset builds on this one, so it spells out every key.
name: standard
description: Spillet efter reglerne i æsken.

die: [1, 2, 3, 4, 5, 6]
start_pieces: 1
max_pieces: 7
spans: null  # each body piece is one field long
step_back: 1
who_grows: paw_owner
nothing_to_remove: nothing
finish: any_roll
roll_again_on: []
first_player: youngest
ends: first_home
start_on: []
specials: []

readings:
  last_piece: remove
  absent_colour: nothing
  step_back_field: ignored
  past_line: affected

# Our own example, not the publisher's board. The four lanes follow one pattern,
# so no colour has it easier than another.
board:
  lanes:
    rød: [blå, blank, grøn, gul, rød, blå, blank, grøn, gul, blå, blank, rød, grøn, gul, blank, blå, grøn, rød, gul, blank, blå, grøn, gul, blank]
    blå: [grøn, blank, gul, rød, blå, grøn, blank, gul, rød, grøn, blank, blå, gul, rød, blank, grøn, gul, blå, rød, blank, grøn, gul, rød, blank]
    grøn: [gul, blank, rød, blå, grøn, gul, blank, rød, blå, gul, blank, grøn, rød, blå, blank, gul, rød, grøn, blå, blank, gul, rød, blå, blank]
    gul: [rød, blank, blå, grøn, gul, rød, blank, blå, grøn, rød, blank, gul, blå, grøn, blank, rød, blå, gul, grøn, blank, rød, blå, grøn, blank]
