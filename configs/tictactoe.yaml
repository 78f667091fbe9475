# Learns tic-tac-toe in seconds. The net ends up never losing, with no help from tactics.
game: tictactoe
generations: 100

net:
  channels: 16
  layers: 1

selfplay:
  games: 256

search:
  simulations: 32
  tactics: false

# Games start from unbalanced random openings of any length, so that the net meets bad play as well as good.
openings:
  candidates: 1
  fewest_stones: 1
  most_stones: 6

rating:
  games: 20
  simulations: 32
