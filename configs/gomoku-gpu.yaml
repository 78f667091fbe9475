# Trains a residual tower for 15x15 freestyle Gomoku, for hours on one GPU:
# train gomoku-gpu --device cuda
# These values follow KataGomo's practice and the CPU presets; they have not been tuned for strength.
game: gomoku
generations: 1000

net:
  kind: resnet
  blocks: 6
  channels: 96

selfplay:
  games: 4096 # This is four times the games in flight, so that batches stay full for most of a generation.
  batch: 256
  max_stones: 120

search:
  simulations: 160
  gumbel_candidates: 16
  ramp_generations: 40

replay:
  most_positions: 5000000

learner:
  batch: 1024
  reuse: 4
  rate: 0.005
  rate_half_life: 10000000
  overlap: true

rating:
  games: 400
  time_share: 0.05
