# Trains a PyTorch module of your own, in any game. Another config is applied on top of this one.
generations: 2000

net:
  kind: cells # It is not used, but it must suit every game.

selfplay:
  games: 128
  batch: 128
  max_stones: 722 # Every game is played to its end.

search:
  simulations: 32

openings:
  candidates: 4
  fewest_stones: 1
  most_stones: 6

replay:
  optimism: 0

learner:
  batch: 128
  reuse: 4
  rate: 0.003 # This is for AdamW, which needs less than the optimizers of Tengen's own nets.
  weight_decay: 0.01

rating:
  games: 60
  simulations: 32
  time_share: 0.05
