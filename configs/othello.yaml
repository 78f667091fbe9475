base: own-game
game: othello
