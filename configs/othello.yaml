# Trains an Othello net, which is strong after a quarter of an hour on two cores. Stop it when you
# like, or limit it with --minutes.
game: othello
generations: 100000
keep_every: 25

net:
  kind: cells
  growth: 6x32 at 2000000 then 6x64 at 30000000

selfplay:
  games: 128
  max_stones: 722 # Every game is played to its end, so that the net learns who owns each point.

search:
  simulations: 96
  ramp_generations: 1000 # The simulations start at 24, since a weak net learns more from many games.

openings:
  candidates: 4
  fewest_stones: 2
  most_stones: 12

replay:
  most_positions: 1500000
  optimism: 0

learner:
  batch: 512
  reuse: 2.5
  rate_half_life: 800000

rating:
  games: 100
  simulations: 32
  time_share: 0.03
