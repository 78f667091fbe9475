#include "selfplay/npz.h"

#include <zip.h>

#include <deque>
#include <functional>
#include <memory>

#include "selfplay/examples.h"
#include "selfplay/targets.h"
#include "support/error.h"
#include "support/protobuf.h"

namespace tengen {
namespace {

constexpr std::int32_t kNpzVersion = 1;

// The header of a .npy file, as numpy.lib.format describes it.
std::string npy_heading(std::string_view type, std::string_view shape) {
  constexpr std::size_t kAlignment = 64;
  const std::string magic("\x93NUMPY\x01\x00", 8);
  std::string text =
      fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({})}}", type, shape);
  text.append(kAlignment - 1 - (magic.size() + 2 + text.size()) % kAlignment, ' ') += '\n';
  return magic + std::string(bytes_of(std::array{static_cast<std::uint16_t>(text.size())})) + text;
}

// A member of the archive, which libzip reads piece by piece as it closes.
struct Member {
  std::string piece;
  // Returns the next piece, or nothing after the last.
  std::function<std::optional<std::string>()> next = [] { return std::nullopt; };
  std::size_t taken = 0;
  std::exception_ptr failure{};

  zip_int64_t read(char* to, std::size_t room) {
    while (taken == piece.size()) {
      std::optional<std::string> more = next();
      if (!more) return 0;
      piece = std::move(*more);
      taken = 0;
    }
    const std::size_t count = piece.copy(to, room, taken);
    taken += count;
    return static_cast<zip_int64_t>(count);
  }

  static zip_int64_t serve(void* self, void* data, zip_uint64_t room, zip_source_cmd_t command) {
    Member& member = *static_cast<Member*>(self);
    switch (command) {
      case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_READABLE;
      case ZIP_SOURCE_STAT:
        zip_stat_init(static_cast<zip_stat_t*>(data));
        return sizeof(zip_stat_t);
      case ZIP_SOURCE_ERROR: {
        const zip_error_t error{ZIP_ER_INTERNAL, 0, nullptr};
        return zip_error_to_data(&error, data, room);
      }
      case ZIP_SOURCE_READ:
        try {
          return member.read(static_cast<char*>(data), room);
        } catch (...) {
          member.failure = std::current_exception();
          return -1;
        }
      default:
        return 0;
    }
  }
};

class Archive {
 public:
  explicit Archive(const std::filesystem::path& path)
      : path_(path), zip_(zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr), zip_discard) {
    if (!zip_) throw InputError("cannot write {}", path.string());
  }

  void add(const std::string& name, Member member) {
    constexpr int kQuickest = 1;
    zip_source_t* const source =
        zip_source_function(zip_.get(), Member::serve, &members_.emplace_back(std::move(member)));
    if (source == nullptr) fail();
    const zip_int64_t index = zip_file_add(zip_.get(), (name + ".npy").c_str(), source, 0);
    if (index < 0 || zip_set_file_compression(zip_.get(), index, ZIP_CM_DEFLATE, kQuickest) != 0)
      fail();
  }

  // Nothing is written before this, and the file appears whole or not at all.
  void close() {
    if (zip_close(zip_.get()) != 0) fail();
    std::ignore = zip_.release();
  }

 private:
  [[noreturn]] void fail() const {
    for (const Member& member : members_) {
      if (member.failure) std::rethrow_exception(member.failure);
    }
    throw std::runtime_error(
        fmt::format("cannot write {}: {}", path_.string(), zip_strerror(zip_.get())));
  }

  std::filesystem::path path_;
  std::deque<Member> members_;
  std::unique_ptr<zip_t, decltype(&zip_discard)> zip_;
};

// Goes through the games of all files, and gives each one's part of an array.
class Column {
 public:
  using Part = std::function<std::string(const GameRecord&, std::int32_t number)>;

  Column(std::span<const std::string> packed, Part part)
      : packed_(packed), part_(std::move(part)) {}

  std::optional<std::string> operator()() {
    while (next_ == games_.size()) {
      next_ = 0;
      games_ = packed_.empty() ? std::vector<GameRecord>() : decode_games(packed_.front()).games;
      if (packed_.empty()) return std::nullopt;
      packed_ = packed_.subspan(1);
    }
    return part_(games_[next_++], number_++);
  }

 private:
  std::span<const std::string> packed_;
  Part part_;
  std::vector<GameRecord> games_;
  std::size_t next_ = 0;
  std::int32_t number_ = 0;
};

}  // namespace

std::int64_t write_npz(const std::filesystem::path& out,
                       std::span<const std::filesystem::path> files, float result_weight) {
  // The files are kept in memory, since a run that is under way deletes its older ones.
  std::vector<std::string> packed;
  std::int64_t count = 0;
  Rules rules;
  for (const std::filesystem::path& path : files) {
    const GameFile file = load_games(path);
    if (!packed.empty() && file.rules != rules)
      throw InputError("{} is of {}, and those before it of {}", path.string(),
                       to_string(file.rules), to_string(rules));
    rules = file.rules;
    for (const GameRecord& game : file.games) count += std::ssize(game.searches);
    packed.push_back(encode_games(rules, file.games));
  }

  Archive archive(out);
  const auto add = [&](const char* name, const char* type, const std::string& each, auto numbers) {
    archive.add(name, {npy_heading(type, fmt::format("{}, {}", count, each)),
                       Column(packed, [numbers](const GameRecord& game, std::int32_t number) {
                         return std::string(bytes_of(numbers(game, number)));
                       })});
  };
  const std::string board = fmt::format("{}, {}", rules.height, rules.width);
  using In = const GameRecord&;
  add("planes", "|u1", fmt::format("{}, {}", example_plane_count(rules), board),
      [&](In game, int) { return example_planes(rules, game); });
  add("policy", "<f4", has_plain_policy(rules) ? board : std::to_string(policy_size(rules)),
      [&](In game, int) { return example_policies(rules, game); });
  add("value", "<f4", "", [&](In game, int) { return value_targets(rules, game, result_weight); });
  add("result", "<f4", "", [&](In game, int) { return value_targets(rules, game, 1); });
  add("game", "<i4", "",
      [](In game, std::int32_t number) { return std::vector(game.searches.size(), number); });
  const std::string name = to_string(rules);
  archive.add("rules", {npy_heading(fmt::format("<U{}", name.size()), "") +
                        std::string(bytes_of(std::u32string(name.begin(), name.end())))});
  archive.add("format_version",
              {npy_heading("<i4", "") + std::string(bytes_of(std::array{kNpzVersion}))});
  archive.close();
  return count;
}

}  // namespace tengen
