# Trains a net that is already strong for hours more, in any game of five in a row:
# train long --game renju --init nets/renju.safetensors --minutes 480
# Stop it when you like. From random weights the -strong presets learn sooner.
game: gomoku
generations: 100000
keep_every: 50

net:
  kind: pairs
  sites: 64
  value_units: 128
  growth: 10x32 at 0

selfplay:
  games: 128
  max_stones: 100

search:
  simulations: 80
  gumbel_candidates: 16
  proof_nodes: 300

openings:
  candidates: 16

replay:
  most_positions: 2000000
  optimism: 0.8

learner:
  batch: 512
  reuse: 4
  rate_half_life: 800000

rating:
  games: 0 # Ratings are too noisy to show a night's gain, so measure it with `eval`.
