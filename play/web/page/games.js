// The games that the server offers, and the one to begin with.
import * as api from "./api.js";

export const { games, game: firstGame } = await api.setup();
