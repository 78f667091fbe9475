# Trains a net for Caro for an hour or more on two cores.
base: gomoku-strong
game: caro
