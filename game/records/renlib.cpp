#include "game/records/renlib.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "game/records/marks.h"
#include "game/records/sgf_syntax.h"
#include "game/records/texts.h"
#include "support/text.h"

namespace tengen {
namespace {

constexpr int kLibrarySide = 15;
constexpr std::size_t kLibraryHeaderBytes = 20;
// A library without a header begins with this byte, which is h8.
constexpr char kCentreByte = 0x78;
// This byte separates a comment's title from its body.
constexpr char kTitleEnd = 0x08;

// A node's flags. The last is in the two bytes that kMoreFlags announces.
constexpr unsigned kMoreFlags = 0x01;
constexpr unsigned kNoMove = 0x02;
constexpr unsigned kStart = 0x04;
constexpr unsigned kComment = 0x08;
constexpr unsigned kMarked = 0x10;
constexpr unsigned kOldComment = 0x20;
constexpr unsigned kLeaf = 0x40;
constexpr unsigned kHasSibling = 0x80;
constexpr unsigned kLabel = 0x100;

struct LibraryNode {
  unsigned place = 0;
  unsigned flags = 0;
  std::string comment{};
  // RenLib shows it on this node's point while its parent's position is on the board.
  std::string label{};
};

// A library consists entirely of pairs of bytes.
std::array<unsigned, 2> take_pair(std::string_view& bytes) {
  if (bytes.size() < 2) throw InputError("it ends in the middle of its tree; it may be cut short");
  const std::array<unsigned, 2> pair = {static_cast<unsigned char>(bytes[0]),
                                        static_cast<unsigned char>(bytes[1])};
  bytes.remove_prefix(2);
  return pair;
}

std::string take_text(std::string_view& bytes) {
  for (std::string text;;) {
    for (const unsigned byte : take_pair(bytes)) {
      if (byte == 0) return text;
      if (byte != '\r') text += static_cast<char>(byte);
    }
  }
}

// An old comment's last letter has the top bit set, and six signs stand for Swedish letters.
std::string take_old_text(std::string_view& bytes) {
  constexpr std::string_view kSigns = "}{|][\\";
  constexpr std::array kLetters = {"å", "ä", "ö", "Å", "Ä", "Ö"};
  for (std::string text;;) {
    for (const unsigned byte : take_pair(bytes)) {
      const auto sign = static_cast<char>(byte & 0x7F);
      if (const std::size_t letter = kSigns.find(sign); letter != std::string_view::npos) {
        text += kLetters[letter];
      } else if (sign != '\r' && sign != '\0') {
        text += sign;
      }
      if (byte > 0x7F) return text;
    }
  }
}

LibraryNode take_node(std::string_view& bytes) {
  const auto [place, flags] = take_pair(bytes);
  LibraryNode node{place, flags};
  if ((flags & kMoreFlags) != 0) node.flags |= take_pair(bytes)[1] << 8;
  if ((flags & (kOldComment | kComment)) != 0)
    node.comment = (flags & kOldComment) != 0 ? take_old_text(bytes) : take_text(bytes);
  if (node.comment.starts_with(kTitleEnd)) node.comment.erase(0, 1);
  std::ranges::replace(node.comment, kTitleEnd, '\n');
  if ((node.flags & kLabel) != 0) node.label = take_text(bytes);
  return node;
}

void skip_header(std::string_view& bytes) {
  if (bytes.starts_with(kCentreByte)) return;
  if (!bytes.starts_with(kRenLibMark) || bytes.size() < kLibraryHeaderBytes)
    throw InputError("it does not begin as a RenLib library does");
  if (const int major = static_cast<unsigned char>(bytes[kRenLibMark.size()]); major > 3)
    throw InputError("it has RenLib's version {}, and only up to 3 is read", major);
  bytes.remove_prefix(kLibraryHeaderBytes);
}

void add_notes(RecordNode& to, LibraryNode& from) {
  to.set("C", std::move(from.comment));
  if ((from.flags & kMarked) != 0) to.set("HO", "1");
  if ((from.flags & kStart) != 0) to.set("XS", "1");
}

// Returns the new node, or the parent if it was only a label.
NodeNumber add_library_node(Record& record, NodeNumber parent, LibraryNode& node) {
  Tree& tree = record.tree;
  const auto cell = static_cast<int>(node.place) - 1;
  const Point stone = cell < 0 ? Point() : point_from_top(cell % 16, cell / 16, record.rules());
  if (stone && !node.label.empty()) {
    tree[parent].properties.push_back({"LB", sgf_point(stone, record.rules()) + ':' + node.label});
  }
  if ((~node.flags & (kNoMove | kLeaf)) == 0 && node.comment.empty()) return parent;
  const Color mover = opposite(tree[parent].mover.value_or(Color::White));
  const NodeNumber added = tree.add(parent, {mover, stone});
  add_notes(tree[added], node);
  return added;
}

// Counts before the tree is built, so that a library over the limit costs no memory. Other faults
// are left to the reader, which can say where they are.
int count_nodes(std::string_view bytes) {
  int nodes = 0;
  for (std::int64_t parts = 0, open_lines = 1; open_lines > 0 && !bytes.empty(); ++nodes) {
    LibraryNode node;
    try {
      node = take_node(bytes);
    } catch (const InputError&) {
      break;
    }
    open_lines += ((node.flags & kHasSibling) != 0 ? 1 : 0) - ((node.flags & kLeaf) != 0 ? 1 : 0);
    check_parts(parts += 1 + std::popcount(node.flags & (kMarked | kStart)) +
                         (node.label.empty() ? 0 : 1) + (node.comment.empty() ? 0 : 1));
  }
  return nodes;
}

void append_text(std::string& bytes, std::string_view text) {
  for (const char byte : text) {
    if (byte == '\n') bytes += '\r';
    if (byte != '\r' && byte != '\0') bytes += byte;
  }
  bytes.append(2 - bytes.size() % 2, '\0');
}

void append_node(std::string& bytes, const LibraryNode& node) {
  const bool has_label = !node.label.empty();
  bytes += static_cast<char>(node.place);
  bytes += static_cast<char>(node.flags | (node.comment.empty() ? 0 : kComment) |
                             (has_label ? kMoreFlags : 0));
  if (has_label) bytes += {'\0', static_cast<char>(kLabel >> 8)};
  // A title is one line.
  const bool is_title = node.comment.find('\n') == std::string::npos;
  if (!node.comment.empty()) append_text(bytes, is_title ? node.comment : kTitleEnd + node.comment);
  if (has_label) append_text(bytes, node.label);
}

unsigned place_of(Point stone) {
  return stone ? 16 * row_from_top(stone, Rules()) + stone.x() + 1 : 0;
}

LibraryNode library_node(const RecordNode& node) {
  return {place_of(node.stone), (node.has("HO") ? kMarked : 0) | (node.has("XS") ? kStart : 0),
          std::string(node.value("C"))};
}

// Each label goes on the child at its point, or else on a node that is no move.
std::vector<std::pair<NodeNumber, LibraryNode>> library_children(const Tree& tree,
                                                                 NodeNumber node) {
  std::vector<std::pair<NodeNumber, LibraryNode>> all;
  for (const NodeNumber child : tree.children(node))
    all.emplace_back(child, library_node(tree[child]));
  for (const auto& [point, text] : labels_of(tree[node], Rules())) {
    auto child =
        std::ranges::find(all, place_of(point), [](auto& each) { return each.second.place; });
    if (child == all.end()) child = all.insert(child, {kNowhere, {place_of(point), kNoMove}});
    child->second.label = text;
  }
  return all;
}

void check_first_line(const Tree& tree) {
  if (std::ssize(tree.path_to(tree.end_of_line(kRoot))) > 2 * kMaxPoints + 1)
    throw InputError("its first line has more moves than the limit of {}", 2 * kMaxPoints);
}

}  // namespace

Record read_renlib(std::string_view bytes, const GameChoice& choice) {
  skip_header(bytes);
  Record record =
      start_record({parse_rules("renju"), true, {{kLibrarySide, kLibrarySide}}}, choice);
  check_library_holds(record.rules());
  record.tree.reserve(count_nodes(bytes) + 1);
  // The nodes that have more children to come.
  std::vector<NodeNumber> forks;
  NodeNumber parent = bytes.empty() ? kNowhere : kRoot;
  for (std::int64_t count = 1; parent != kNowhere; ++count) {
    try {
      LibraryNode node = take_node(bytes);
      if ((node.flags & kHasSibling) != 0) forks.push_back(parent);
      if (forks.size() >= kDeepestBranch)
        throw InputError("its branches are nested deeper than the limit of {}", kDeepestBranch);
      if (count == 1 && node.place == 0) {
        add_notes(record.root(), node);
      } else {
        parent = add_library_node(record, parent, node);
      }
      if ((node.flags & kLeaf) == 0 && !(parent == kRoot && bytes.empty())) continue;
    } catch (InputError& error) {
      error.add_place(fmt::format("node {}", count));
      throw;
    }
    parent = forks.empty() ? kNowhere : forks.back();
    if (!forks.empty()) forks.pop_back();
  }
  if (bytes.find_first_not_of(std::string_view("\0\r\n\x1A", 4)) != std::string_view::npos)
    throw InputError("{} bytes follow the end of its tree; it may be damaged", bytes.size());
  check_first_line(record.tree);
  make_utf8(record, "", choice);
  record.replay(Record::BadMoves::SetUp);
  return record;
}

void check_library_holds(const Rules& rules) {
  if (rules.width != kLibrarySide || rules.height != kLibrarySide || rules.stones_per_turn != 1 ||
      !rules.is_free()) {
    throw InputError("a .lib file holds single stones on 15x15, and not {}", to_string(rules));
  }
}

std::string write_renlib(const Tree& tree) {
  check_first_line(tree);
  std::string bytes = std::string(kRenLibMark) + "\x03\x04";
  bytes.resize(kLibraryHeaderBytes, '\xFF');
  // This is a stack of the nodes that are still to be written.
  std::vector<std::pair<NodeNumber, LibraryNode>> waiting = {{kRoot, library_node(tree[kRoot])}};
  while (!waiting.empty()) {
    auto [node, written] = std::move(waiting.back());
    waiting.pop_back();
    auto children = node == kNowhere ? decltype(waiting)() : library_children(tree, node);
    if (children.empty()) written.flags |= kLeaf;
    append_node(bytes, written);
    for (auto child = children.rbegin(); child != children.rend(); ++child) {
      if (child != children.rbegin()) child->second.flags |= kHasSibling;
      waiting.push_back(std::move(*child));
    }
  }
  return bytes;
}

}  // namespace tengen
