# Trains a net for 15x15 freestyle Gomoku in about five minutes on two cores. These settings are also
# the defaults, and docs/settings.md lists every other key.
game: gomoku
generations: 450

search:
  root: gumbel # Gumbel search improves the policy even with few simulations.
  tactics: true # Wins and forced blocks are found exactly, so the net can learn the rest.
