# Trains a Connect Four net in about ten minutes on two cores.
game: connect4
generations: 600

selfplay:
  games: 256

search:
  simulations: 64 # Three times as many, with a deeper net, were weaker in the same time.
  ramp_generations: 300

openings:
  empty_share: 0.05
  candidates: 3
  fewest_stones: 1
  most_stones: 14

replay:
  most_positions: 1000000

learner:
  batch: 512
  rate_half_life: 800000

rating:
  time_share: 0.03
