# Caro with overlines, for an hour or more on two cores. Stop it when you like,
# or bound it with --minutes.
game: caro6
generations: 4000
keep_every: 25

net:
  kind: pairs
  sites: 64 # long games need more of the board in view
  value_units: 128
  growth: 6x32 at 2000000 # slower to run, but it keeps learning for longer

selfplay:
  games: 128
  max_stones: 100

search:
  simulations: 128
  ramp_generations: 2000 # begins with 32, since a weak net learns more from many games

replay:
  most_positions: 2000000

learner:
  batch: 512
  reuse: 3
  rate_half_life: 800000

rating:
  games: 400
  time_share: 0.03
