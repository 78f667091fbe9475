# Trains a net for 9x9 Go, for an hour or more on two cores. Stop it when you like, or limit it with
# --minutes.
base: othello
game: go

net:
  growth: 6x32 at 1500000 then 6x64 at 10000000

openings:
  fewest_stones: 1
  most_stones: 6
