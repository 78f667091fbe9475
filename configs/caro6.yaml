# Caro with overlines: a first net in a few minutes on two cores.
game: caro6
generations: 300

selfplay:
  max_stones: 100
