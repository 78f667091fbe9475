# Trains a net for 15x15 freestyle Gomoku, for an hour or more on two cores. Stop it when you like,
# or limit it with --minutes. The other games' -strong presets have this one as their base.
game: gomoku
generations: 100000
keep_every: 25

net:
  kind: pairs
  sites: 64 # In long games the net needs to see more of the board.
  value_units: 128
  growth: 6x32 at 2000000 # The larger net is slower, but keeps improving for longer.

selfplay:
  games: 128
  max_stones: 100

search:
  simulations: 128
  gumbel_candidates: 16
  ramp_generations: 2000 # The simulations start at 32, since a weak net learns more from many games.

replay:
  most_positions: 2000000
  optimism: 0.8

learner:
  batch: 512
  reuse: 3
  rate_half_life: 800000

rating:
  games: 400
  time_share: 0.03
