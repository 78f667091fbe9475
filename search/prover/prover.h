// Proves wins by threats: fours, threes, moves that prepare a win by fours, quiet moves and
// Connect6's double threats. It is a depth-first search on proof numbers alone (Seo, Iida and
// Uiterwijk, 2001), with Pawlewicz and Lew's wider thresholds (2006). A net sets the numbers of
// untried moves.
//
// The attacker tries only some moves. Every defence is either searched, lost at once by `assess`,
// or shown to lose by playing through another's proof (Kawano, 1996), so a win is certain.
// In a game with mechanics of its own both sides try every move, and a failure is certain too.
#pragma once

#include <deque>

#include "search/player.h"
#include "search/prover/choice_cache.h"
#include "search/prover/proof_table.h"
#include "search/tactics/vcf_solver.h"

namespace tengen {

// For one thread.
class Prover {
 public:
  // The table and the guide, which may be null, must outlive it.
  Prover(ProofTable& table, std::size_t cache_bytes, Evaluator* guide)
      : table_(table), cache_(cache_bytes), chooser_(guide) {}

  void clear() { cache_.clear(); }
  // Looks for a win for `attacker`, who need not be to move, and goes on from what the table holds.
  // The game must not be over. Only the budget's clock is used.
  Finding prove(const Position& position, Color attacker, std::int64_t nodes, const Budget& budget,
                Attacks kind = Attacks::All);
  // The stones of a proven win, against its longest defence. The parts that the table has lost
  // are proven again, and if `nodes` are too few for that the line stops short.
  std::vector<Point> winning_line(Position position, Color attacker, std::int64_t nodes,
                                  const Budget& budget);

  // Whether a search of threats alone differs from a search of all attacks.
  static bool tries_quiet_moves(const Rules& rules) {
    return rules.is_free() && rules.stones_per_turn == 1;
  }

  // A measure of all its work, in units of about one evaluation by a small net.
  std::int64_t nodes() const;

 private:
  static constexpr int kAttackFourNodes = 60;

  struct Child {
    Choice choice;
    std::uint64_t key;
    Finding finding;
    bool is_tried = false;
  };
  using Children = std::vector<Child>;

  bool attacking() const { return position_.to_move() == attacker_; }
  std::uint64_t key() const { return proof_key(position_, attacker_); }
  // Wins hold for both kinds of search. All else that one finds is kept under a key of its own.
  std::uint64_t own_key(std::uint64_t shared) const;
  std::optional<Finding> look_up(std::uint64_t shared) const;
  void keep(std::uint64_t shared, const Finding& finding, std::int64_t nodes);
  bool is_spent();
  Finding search(int depth, float most_work);
  std::optional<Finding> open(Choices& choices);
  std::optional<Finding> settle_at_once(const Assessment& assessment);
  bool threatens_fours();
  void add_children(std::span<const Choice> choices, Children& children);
  Finding sum_up(const Children& children) const;
  void search_best(int depth, Children& children, const Finding& sum, float most_work);

  // In defences.cpp.
  Finding meet_other_defences(Children& children, Finding longest);
  PointSet meet_as_siblings(const PointSet& defences, const Children& children, Finding& longest);
  std::optional<Finding> imitate_sibling(Point defence, std::uint64_t model);
  std::optional<Finding> imitate_after(Point move, std::uint64_t difference, std::uint64_t earlier);
  std::optional<Finding> imitate(std::uint64_t difference);

  ProofTable& table_;
  ChoiceCache cache_;
  Chooser chooser_;
  FourSolver fours_;
  // By depth.
  std::deque<Children> frames_;
  Position position_{Rules()};
  Color attacker_ = Color::Black;
  Attacks kind_ = Attacks::All;
  const Budget* budget_ = nullptr;
  std::int64_t steps_ = 0;
  std::int64_t imitation_limit_ = 0;
  std::int64_t node_limit_ = 0;
  std::int64_t clock_due_ = 0;
};

}  // namespace tengen
