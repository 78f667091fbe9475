# Trains a first Caro net in a few minutes on two cores.
game: caro
generations: 300

selfplay:
  max_stones: 100
