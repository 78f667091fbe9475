# 15x15 freestyle Gomoku in about five minutes on two cores. These are also the defaults, and
# docs/settings.md lists every other key.
game: gomoku
generations: 450

search:
  root: gumbel # improves the policy even with few simulations
  simulations: 32
  tactics: true # wins and forced blocks come from the rules, so the net can learn the rest
