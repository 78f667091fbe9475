// Proves forced wins by depth-first proof-number search (df-pn): VCF, VCT, wins with quiet moves,
// and Connect6's double threats. It uses no disproof numbers (Seo, Iida and Uiterwijk, 2001), and
// widens its thresholds by the 1 + epsilon trick (Pawlewicz and Lew, 2006). A net gives untried
// moves their proof numbers.
//
// The attacker tries only some moves. Every defence is searched, or lost at once by `assess`, or
// refuted by replaying a sibling's proof (Kawano, 1996), so a win is certain. In a game that
// restricts its moves both sides try every move, so a failure is certain too.
#pragma once

#include <deque>

#include "search/player.h"
#include "search/prover/choice_cache.h"
#include "search/prover/proof_table.h"
#include "search/tactics/vcf_solver.h"

namespace tengen {

// Each thread needs its own Prover.
class Prover {
 public:
  // The table and the evaluator, which may be null, must outlive the prover.
  Prover(ProofTable& table, std::size_t cache_bytes, Evaluator* evaluator)
      : table_(table), cache_(cache_bytes), chooser_(evaluator) {}

  // The prover asks about one position at a time, which is too slow for a net that needs batches.
  static Evaluator* guide_if_quick(Evaluator* evaluator) {
    return evaluator == nullptr || evaluator->gains_from_batches() ? nullptr : evaluator;
  }

  // After this, and with a cleared table, it searches exactly as a new prover does.
  void clear();
  // Looks for a win for `attacker`, who need not be to move, and resumes from what the table holds.
  // The game must not be over. Only the budget's clock is used.
  ProofState prove(const Position& position, Color attacker, std::int64_t nodes,
                   const Budget& budget, Attacks kind = Attacks::All);
  // Like `prove` for the side to move, but it stops when the attempt's patience is used up.
  ProofState try_to_win(const Position& position, const ProofAttempt& attempt,
                        const Budget& budget);
  // The stones of a proven win, against its longest defence. The parts that the table has lost
  // are proven again, and if `nodes` are too few for that the line stops short.
  std::vector<Point> winning_line(Position position, Color attacker, std::int64_t nodes,
                                  const Budget& budget);

  // Whether Attacks::All differs from Attacks::Vct in this game.
  static bool tries_quiet_moves(const Rules& rules) {
    return rules.is_free() && rules.stones_per_turn == 1;
  }

  // A measure of all its work, in units of about one evaluation by a small net.
  std::int64_t nodes() const;

 private:
  static constexpr int kAttackVcfNodes = 60;

  struct Child {
    Choice choice;
    std::uint64_t key;
    ProofState state;
    bool is_tried = false;
  };
  using Children = std::vector<Child>;

  bool attacking() const { return position_.to_move() == attacker_; }
  std::uint64_t key() const { return proof_key(position_, attacker_); }
  std::uint64_t key_after(Point move);
  // Both kinds of search share their wins. Each keeps its other results under a key of its own.
  std::uint64_t own_key(std::uint64_t shared) const;
  std::optional<ProofState> look_up(std::uint64_t shared) const;
  void store(std::uint64_t shared, const ProofState& state, std::int64_t nodes);
  bool is_spent();
  ProofState search(int depth, float threshold);
  std::optional<ProofState> expand(Choices& choices);
  std::optional<ProofState> settle_at_once(const Assessment& assessment);
  bool threatens_vcf();
  void add_children(std::span<const Choice> choices, Children& children);
  ProofState combine(const Children& children) const;
  void search_best(int depth, Children& children, const ProofState& sum, float threshold);

  // These are defined in defences.cpp.
  ProofState refute_other_defences(Children& children, ProofState longest);
  PointSet refute_by_siblings(const PointSet& defences, const Children& children,
                              ProofState& longest);
  std::optional<ProofState> replay_sibling(Point defence, std::uint64_t source);
  std::optional<ProofState> replay_after(Point move, std::uint64_t difference,
                                         std::uint64_t earlier);
  std::optional<ProofState> replay(std::uint64_t difference);

  ProofTable& table_;
  ChoiceCache cache_;
  MoveChooser chooser_;
  VcfSolver vcf_;
  // The children of the node at each depth.
  std::deque<Children> frames_;
  Position position_{Rules()};
  Color attacker_ = Color::Black;
  Attacks kind_ = Attacks::All;
  const Budget* budget_ = nullptr;
  std::int64_t steps_ = 0;
  std::int64_t replay_limit_ = 0;
  std::int64_t node_limit_ = 0;
  std::int64_t clock_due_ = 0;
};

}  // namespace tengen
