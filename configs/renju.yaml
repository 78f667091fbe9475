# Renju: a first net in about five minutes on two cores.
game: renju
generations: 450
