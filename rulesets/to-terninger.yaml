# Two dice, as one die with a face for each of the 36 ways that they can fall.
# At the table, type the sum or 3+4.
name: to-terninger
description: Der slås med to terninger, og øjnene lægges sammen.
die: [
  2, 3, 4, 5, 6, 7,
  3, 4, 5, 6, 7, 8,
  4, 5, 6, 7, 8, 9,
  5, 6, 7, 8, 9, 10,
  6, 7, 8, 9, 10, 11,
  7, 8, 9, 10, 11, 12,
]
