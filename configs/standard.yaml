# Trains a first net for Gomoku with exactly five in a row, in about five minutes on two cores.
game: standard
generations: 450
