base: own-game
game: go
