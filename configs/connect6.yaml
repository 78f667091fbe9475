# Trains a first Connect6 net in about five minutes on two cores.
game: connect6
generations: 300

selfplay:
  max_stones: 160
