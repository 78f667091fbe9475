# Trains a net for Renju for an hour or more on two cores.
base: gomoku-strong
game: renju
