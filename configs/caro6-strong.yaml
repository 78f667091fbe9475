# Trains a net for Caro with overlines for an hour or more on two cores.
base: gomoku-strong
game: caro6
