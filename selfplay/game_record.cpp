#include "selfplay/game_record.h"

#include <zstd.h>

#include <cmath>
#include <cstring>
#include <memory>

#include "game/notation.h"
#include "support/error.h"
#include "support/files.h"

namespace tengen {
namespace {

constexpr std::string_view kMagic = "tengen-games";
constexpr std::uint32_t kVersion = 1;
constexpr std::size_t kMaxBytes = 1024 * kMebibyte;

class Writer {
 public:
  template <class Number>
  void put(Number number) {
    bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
  }
  void put_point(Point point) {
    put(static_cast<std::uint8_t>(point.x()));
    put(static_cast<std::uint8_t>(point.y()));
  }
  std::string bytes;
};

class Reader {
 public:
  explicit Reader(std::string_view bytes) : rest_(bytes) {}

  std::string_view take(std::size_t count) {
    if (count > rest_.size()) throw InputError("it is cut short");
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }
  template <class Number>
  Number get() {
    Number number{};
    const std::string_view bytes = take(sizeof number);
    std::memcpy(&number, bytes.data(), bytes.size());
    return number;
  }
  Point get_point(const Rules& rules) {
    const int x = get<std::uint8_t>();
    const int y = get<std::uint8_t>();
    if (x >= Point::kRowSlots || y >= kMaxSide || !is_move_of({x, y}, rules))
      throw InputError("it has a point off the board");
    return {x, y};
  }
  bool at_end() const { return rest_.empty(); }

 private:
  std::string_view rest_;
};

std::string compress(std::string_view bytes) {
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                     ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string packed(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size =
      ZSTD_compress2(context.get(), packed.data(), packed.size(), bytes.data(), bytes.size());
  if (ZSTD_isError(size) != 0) throw std::runtime_error(ZSTD_getErrorName(size));
  packed.resize(size);
  return packed;
}

std::size_t unpacked_size(std::string_view packed) {
  // Its two error codes are larger than any limit.
  const auto size = ZSTD_getFrameContentSize(packed.data(), packed.size());
  if (size > kMaxBytes)
    throw InputError("it is not a file of self-play games of up to 1 GiB, or is damaged");
  return size;
}

std::string decompress(std::string_view packed) {
  const std::size_t size = unpacked_size(packed);
  std::string bytes(size, '\0');
  const std::size_t result = ZSTD_decompress(bytes.data(), size, packed.data(), packed.size());
  if (ZSTD_isError(result) != 0) throw InputError("it is damaged: {}", ZSTD_getErrorName(result));
  return bytes;
}

GameRecord read_game(Reader& reader, Position position) {
  GameRecord game;
  const int moves = reader.get<std::uint16_t>();
  const int searches = reader.get<std::uint16_t>();
  if (searches > moves) throw InputError("it has more searches than moves");
  for (int move = 0; move < moves; ++move) {
    game.moves.push_back(reader.get_point(position.rules()));
    play_checked(position, game.moves.back());
  }
  game.result = position.result();
  for (int search = 0; search < searches; ++search) {
    const auto value = reader.get<float>();
    if (!(std::abs(value) <= 1)) throw InputError("it has a value outside -1 to 1");
    const auto entries = reader.get<std::uint16_t>();
    game.searches.push_back({value, static_cast<std::uint32_t>(game.policies.size()), entries});
    for (int entry = 0; entry < entries; ++entry) {
      game.policies.push_back({reader.get_point(position.rules()), reader.get<std::uint16_t>()});
    }
  }
  return game;
}

}  // namespace

std::string encode_games(const Rules& rules, std::span<const GameRecord> games) {
  Writer writer{std::string(kMagic)};
  writer.put(kVersion);
  const std::string name = to_string(rules);
  writer.put(static_cast<std::uint8_t>(name.size()));
  writer.bytes += name;
  for (const GameRecord& game : games) {
    writer.put(static_cast<std::uint16_t>(game.moves.size()));
    writer.put(static_cast<std::uint16_t>(game.searches.size()));
    for (const Point move : game.moves) writer.put_point(move);
    for (int search = 0; search < std::ssize(game.searches); ++search) {
      writer.put(game.searches[search].value);
      writer.put(static_cast<std::uint16_t>(game.searches[search].policy_size));
      for (const PolicyEntry& entry : game.policy(search)) {
        writer.put_point(entry.move);
        writer.put(entry.share);
      }
    }
  }
  return compress(writer.bytes);
}

GameFile decode_games(std::string_view bytes) {
  const std::string plain = decompress(bytes);
  Reader reader(plain);
  if (reader.take(kMagic.size()) != kMagic) throw InputError("it is not a file of self-play games");
  if (const auto version = reader.get<std::uint32_t>(); version > kVersion)
    throw NewerFormat(version, kVersion);
  GameFile file{parse_rules(reader.take(reader.get<std::uint8_t>())), {}};
  const Position start(file.rules);
  while (!reader.at_end()) file.games.push_back(read_game(reader, start));
  return file;
}

Record GameFile::record(const GameRecord& game) const {
  Record result(rules);
  result.set_opening_stones(game.opening_length());
  for (const Point move : game.moves) result.play(move);
  return result;
}

GameFile load_games(const std::filesystem::path& path) {
  const std::string bytes = read_file(path, kMaxBytes, unpacked_size);
  return at_place(path.string(), [&] { return decode_games(bytes); });
}

}  // namespace tengen
