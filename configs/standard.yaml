# 15x15 Gomoku with exactly five in a row: a first net in about five minutes on two cores.
game: standard
generations: 450
