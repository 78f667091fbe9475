// The games on offer, the game and the opponent to begin with, and what else never changes.
import * as api from "./api.js";

export const {
  games,
  game: firstGame,
  opponent: firstOpponent,
  levels,
  limits,
} = await api.setup();
