# This is AlphaZero as published, on a board small enough for a CPU: four in a row on 6x6.
game: mnk:6x6x4
generations: 30

net:
  kind: resnet
  blocks: 2
  channels: 32

selfplay:
  games: 128

search:
  root: puct # The root has Dirichlet noise, and its visit counts are the policy target.
  simulations: 64
  tactics: false # The search knows only the results of finished games.
  exploration: 1.5
  root_softness: 0
  sampled_moves: 6

# Black wins this game with best play, so half of the games start from balanced openings instead.
openings:
  empty_share: 0.5
  candidates: 4
  fewest_stones: 1
  most_stones: 5

replay:
  result_weight: 1 # The value target is the game's result alone.
  optimism: 0

rating:
  games: 40
  simulations: 32
