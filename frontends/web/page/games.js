// The server's fixed settings: its games, the first game and opponent, the ladder and the limits.
import * as api from "./api.js";

export const {
  games,
  game: firstGame,
  opponent: firstOpponent,
  levels,
  limits,
} = await api.setup();
