# Trains a first net for Caro with overlines in a few minutes on two cores.
game: caro6
generations: 300

selfplay:
  max_stones: 100
