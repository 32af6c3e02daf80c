# Things laid on the board, each with one effect. The paw print under one still counts.
# They need a board of at least 15 fields.
name: madskaal
description: Der ligger madskåle, en pølse, en vandpyt og en bold på banen.
specials:
  - {name: madskål, fields: [7, 15], miss_turns: 1}
  - {name: pølse, fields: [4], move: 2}
  - {name: vandpyt, fields: [13], move: -3}
  - {name: bold, fields: [11], roll_again: true}
