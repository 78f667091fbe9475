# Trains a net for Connect6 for an hour or more on two cores.
base: gomoku-strong
game: connect6

selfplay:
  max_stones: 160
