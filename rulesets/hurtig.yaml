# A short game: the dogs stay short, and a six keeps the turn.
name: hurtig
description: Et kort løb med korte hunde og ekstra kast på en sekser.
max_pieces: 4
roll_again_on: [6]
