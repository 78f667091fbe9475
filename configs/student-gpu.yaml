# Distils the offline games of a `teacher-gpu` run, on one GPU, into a student that is fast on a CPU:
# train student-gpu --init nets/gomoku.safetensors --games-from runs/teacher-gpu --device cuda
# Give it as many --generations as that run has.
game: gomoku
generations: 40
keep_every: 5

net:
  kind: pairs
  layers: 10
  channels: 32
  sites: 64
  value_units: 128

replay:
  share: 0.4
  most_positions: 10000000
  refill_generations: 1
  optimism: 0.8

learner:
  batch: 4096
  reuse: 8
  rate_half_life: 2000000

rating:
  games: 0
