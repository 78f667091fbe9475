tengen_library(
  search
  SOURCES classic/alphabeta.cpp
          classic/book.cpp
          classic/perfect.cpp
          classic/shape_board.cpp
          classic/shapes.cpp
          classic/simple_players.cpp
          classic/solve.cpp
          classic/turns.cpp
          classic/uct.cpp
          mcts/constants.cpp
          mcts/expansion.cpp
          mcts/graph.cpp
          mcts/gumbel.cpp
          mcts/net_player.cpp
          mcts/puct.cpp
          mcts/search.cpp
          signature.cpp
          tactics/assess.cpp
          tactics/four_solver.cpp
          tactics/near_rows.cpp
          tactics/settle.cpp
          tactics/threat_solver.cpp
  USES game
  PRIVATE Eigen3::Eigen)
