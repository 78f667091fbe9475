// The games on offer, and the game and the opponent to begin with.
import * as api from "./api.js";

export const { games, game: firstGame, opponent: firstOpponent } = await api.setup();
