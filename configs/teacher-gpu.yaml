# Trains a large `pairs` net for any game of rows, on one GPU and about 16 cores:
# train teacher-gpu --game renju --init nets/renju.safetensors --device cuda
# The net is too slow to play well on a CPU, so it then serves as the teacher of `student-gpu`.
game: gomoku
generations: 1000
keep_every: 5

net:
  kind: pairs
  layers: 12
  channels: 64
  sites: 64
  pattern_units: 128
  value_units: 128

selfplay:
  games: 8192 # With 2,304 games in flight, fewer would leave the batches small for much of the time.
  batch: 256
  servers: 8 # With inference servers, a `pairs` net plays on the GPU.
  max_stones: 100

search:
  simulations: 80
  gumbel_candidates: 16

openings:
  candidates: 16

replay:
  share: 0.4
  most_positions: 10000000
  refill_generations: 1
  optimism: 0.8

learner:
  batch: 4096
  reuse: 5
  rate_half_life: 6000000
  overlap: true

rating:
  games: 0 # Rating games run on the CPU, and the GPU would wait for them.
