# Trains a first Renju net in about five minutes on two cores.
game: renju
generations: 450
