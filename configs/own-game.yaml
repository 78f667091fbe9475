# Trains a net for a game of your own, with --game plugin:PATH. It takes about ten minutes on two
# cores if the board is 7x7.
generations: 360

net:
  kind: resnet # Unlike the pattern nets, it also suits a game that is not about rows.
  blocks: 3
  channels: 32

selfplay:
  max_stones: 484 # Every game is played to its end.

openings:
  candidates: 4
  fewest_stones: 1
  most_stones: 6

learner:
  batch: 128

rating:
  games: 60
  simulations: 32
  time_share: 0.05
