tengen_library(
  search
  SOURCES classic/alphabeta.cpp
          classic/book.cpp
          classic/perfect.cpp
          classic/shape_board.cpp
          classic/shapes.cpp
          classic/simple_players.cpp
          classic/turns.cpp
          classic/uct.cpp
          mcts/constants.cpp
          mcts/expansion.cpp
          mcts/graph.cpp
          mcts/gumbel.cpp
          mcts/net_player.cpp
          mcts/node.cpp
          mcts/prefetch.cpp mcts/puct.cpp
          mcts/root.cpp
          mcts/search.cpp
          mcts/time_management.cpp
          mirror_images.cpp
          prover/choice_cache.cpp
          prover/choices.cpp
          prover/defences.cpp
          prover/falling_solver.cpp
          prover/proof_table.cpp
          prover/prover.cpp
          prover/solver.cpp
          signature.cpp
          tactics/assess.cpp
          tactics/blocked_ends.cpp
          tactics/falling.cpp
          tactics/near_rows.cpp
          tactics/settle.cpp
          tactics/threat_points.cpp
          tactics/vcf_solver.cpp
          tactics/vct_solver.cpp
  USES game
  PRIVATE Eigen3::Eigen)
