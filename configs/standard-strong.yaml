# Trains a net for 15x15 Gomoku with exactly five in a row for an hour or more on two cores.
base: gomoku-strong
game: standard
