tengen_library(
  search
  SOURCES classic/alphabeta.cpp
          classic/shape_board.cpp
          classic/shapes.cpp
          classic/simple_players.cpp
          classic/turns.cpp
          mcts/expansion.cpp
          mcts/graph.cpp
          mcts/gumbel.cpp
          mcts/net_player.cpp
          mcts/puct.cpp
          mcts/search.cpp
          tactics/assess.cpp
          tactics/four_solver.cpp
          tactics/near_rows.cpp
  USES game
  PRIVATE Eigen3::Eigen)
