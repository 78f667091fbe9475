# Trains a net for a game of your own, with --game plugin:PATH. It takes about ten minutes on two
# cores if the board is 7x7.
generations: 2000

net:
  kind: cells # Unlike the pattern nets, it also suits a game that is not about rows.

selfplay:
  games: 128
  max_stones: 722 # Every game is played to its end.

openings:
  candidates: 4
  fewest_stones: 1
  most_stones: 6

replay:
  optimism: 0

learner:
  batch: 512
  reuse: 2

rating:
  games: 60
  simulations: 32
  time_share: 0.03
