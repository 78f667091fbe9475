#include "model/tensor_file.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <nlohmann/json.hpp>

#include "support/checksum.h"
#include "support/files.h"
#include "support/text.h"

namespace tengen {
namespace {

using nlohmann::json;

static_assert(std::endian::native == std::endian::little, "safetensors data is little-endian");

constexpr std::size_t kLengthBytes = sizeof(std::uint64_t);
constexpr std::size_t kMaxHeaderBytes = std::size_t{1} << 20;
constexpr int kMaxHeaderNesting = 8;
constexpr std::size_t kMaxTensorFileBytes = std::size_t{1} << 31;

std::string_view bytes_of(const StoredTensor& tensor) {
  return {reinterpret_cast<const char*>(tensor.values.data()),
          tensor.values.size() * sizeof(float)};
}

// Over the other metadata and the tensors, each in order of name.
std::string checksum(const TensorFile& file) {
  Checksum sum;
  for (const auto& [key, value] : file.metadata) {
    if (key != "checksum") sum.add(key).add(value);
  }
  for (const auto& [name, tensor] : file.tensors) sum.add(name).add(bytes_of(tensor));
  for (const auto& [name, tensor] : file.raw_tensors)
    sum.add(name).add(tensor.type).add(tensor.bytes);
  return sum.hex();
}

json parse_header(std::string_view text) {
  return json::parse(text, [](int depth, json::parse_event_t, const json&) {
    if (depth > kMaxHeaderNesting) throw InputError("its header is nested too deeply");
    return true;
  });
}

void check_format(const TensorFile& file, const FileFormat& format) {
  const auto name = file.metadata.find("format");
  if (name == file.metadata.end() || name->second != format.name) {
    throw InputError("it is a safetensors file, but not in the {} format", format.name);
  }
  const int version = at_place("format_version", [&] {
    return parse_number(file.text("format_version"), 1, std::numeric_limits<int>::max());
  });
  if (version > format.version) throw NewerFormat(version, format.version);
}

// The library would cast any number, even one that does not fit.
const json& whole_numbers(const json& entry, const char* key) {
  const json& list = entry.at(key);
  if (!std::all_of(list.begin(), list.end(), std::mem_fn(&json::is_number_unsigned)))
    throw InputError("its {} must be whole numbers", key);
  return list;
}

int bytes_of_type(const std::string& type) {
  static const std::map<std::string, int> sizes = {{"BOOL", 1}, {"U8", 1},   {"I8", 1},  {"I16", 2},
                                                   {"F16", 2},  {"BF16", 2}, {"I32", 4}, {"F32", 4},
                                                   {"I64", 8},  {"F64", 8}};
  const auto found = sizes.find(type);
  if (found == sizes.end()) throw InputError("its type is not F32, nor any other that is known");
  return found->second;
}

// `unclaimed` is the number of data bytes that earlier tensors have left.
void read_tensor(const std::string& name, const json& entry, std::string_view data,
                 std::size_t& unclaimed, TensorFile& file) {
  const auto type = entry.at("dtype").get<std::string>();
  const auto shape = whole_numbers(entry, "shape").get<std::vector<std::int64_t>>();
  const auto [begin, end] =
      whole_numbers(entry, "data_offsets").get<std::array<std::uint64_t, 2>>();
  if (begin > end || end > data.size() || end - begin > unclaimed) {
    throw InputError("its data is not all there; the file is cut short or damaged");
  }
  double count = 1;
  for (const std::int64_t extent : shape) count *= std::max(static_cast<double>(extent), 0.0);
  if ((count < 1 && type == "F32") ||
      count * bytes_of_type(type) != static_cast<double>(end - begin)) {
    throw InputError("its shape does not match its size");
  }
  unclaimed -= end - begin;
  if (type != "F32") {
    file.raw_tensors[name] = {type, shape, std::string(data.substr(begin, end - begin))};
    return;
  }
  StoredTensor& tensor = file.tensors[name] = {shape, {}};
  tensor.values.resize((end - begin) / sizeof(float));
  std::memcpy(tensor.values.data(), data.data() + begin, tensor.values.size() * sizeof(float));
  if (!std::ranges::all_of(tensor.values, [](float value) { return std::isfinite(value); })) {
    throw InputError("it holds a number that is not finite");
  }
}

// Fills in the file's metadata, and returns the tensors' entries. `bytes` is left with the data.
json take_header(std::string_view& bytes, const FileFormat& format, TensorFile& file) {
  std::uint64_t length = kMaxHeaderBytes + 1;
  if (bytes.size() >= kLengthBytes) std::memcpy(&length, bytes.data(), kLengthBytes);
  if (length == 0 || length > kMaxHeaderBytes || length > bytes.size() - kLengthBytes)
    throw InputError("it is not a safetensors file with a header of up to 1 MiB, or is cut short");
  try {
    json header = parse_header(bytes.substr(kLengthBytes, length));
    bytes.remove_prefix(kLengthBytes + length);
    file.metadata = header.value("__metadata__", file.metadata);
    check_format(file, format);
    header.erase("__metadata__");
    return header;
  } catch (const json::exception&) {
    throw InputError("its safetensors header is damaged");
  }
}

}  // namespace

std::string read_tensor_file(const std::filesystem::path& path, const FileFormat& format) {
  return read_file(path, kMaxTensorFileBytes, [&](std::string_view start) {
    TensorFile file;
    take_header(start, format, file);
  });
}

const std::string& TensorFile::text(const std::string& key) const {
  const auto found = metadata.find(key);
  if (found == metadata.end()) throw InputError("its metadata has no '{}'", key);
  return found->second;
}

std::int64_t TensorFile::count(const std::string& key, std::int64_t least,
                               std::int64_t most) const {
  return at_place(key, [&] { return parse_number(text(key), least, most); });
}

const std::vector<float>& TensorFile::values(const std::string& name,
                                             const std::vector<std::int64_t>& shape) const {
  if (raw_tensors.contains(name)) throw InputError("tensor '{}': its type is not F32", name);
  const auto found = tensors.find(name);
  if (found == tensors.end()) throw InputError("it has no tensor '{}'", name);
  if (found->second.shape != shape) throw InputError("its tensor '{}' has the wrong shape", name);
  return found->second.values;
}

std::string encode_tensor_file(const TensorFile& file, const FileFormat& format) {
  TensorFile stamped = file;
  stamped.metadata["format"] = format.name;
  stamped.metadata["format_version"] = std::to_string(format.version);
  stamped.metadata["checksum"] = checksum(stamped);

  json header = {{"__metadata__", stamped.metadata}};
  std::string data;
  const auto add = [&](const std::string& name, const std::string& type,
                       const std::vector<std::int64_t>& shape, std::string_view bytes) {
    const std::size_t begin = data.size();
    data += bytes;
    header[name] = {{"dtype", type}, {"shape", shape}, {"data_offsets", {begin, data.size()}}};
  };
  for (const auto& [name, tensor] : file.tensors) add(name, "F32", tensor.shape, bytes_of(tensor));
  for (const auto& [name, tensor] : file.raw_tensors)
    add(name, tensor.type, tensor.shape, tensor.bytes);
  std::string text = header.dump();
  // Padded so that a reader that maps the file finds the data aligned.
  text.resize((text.size() + 7) / 8 * 8, ' ');
  if (text.size() > kMaxHeaderBytes ||
      kLengthBytes + text.size() + data.size() > kMaxTensorFileBytes)
    throw InputError("the model is too large to save: a file may have 2 GiB, and its header 1 MiB");
  const auto length = std::bit_cast<std::array<char, kLengthBytes>>(std::uint64_t{text.size()});
  return std::string(length.begin(), length.end()) + text + data;
}

TensorFile decode_tensor_file(std::string_view bytes, const FileFormat& format) {
  TensorFile file;
  const json header = take_header(bytes, format, file);
  std::size_t unclaimed = bytes.size();
  try {
    for (const auto& item : header.items()) {
      at_place("tensor " + quote(item.key()),
               [&] { read_tensor(item.key(), item.value(), bytes, unclaimed, file); });
    }
  } catch (const json::exception&) {
    throw InputError("its safetensors header is damaged");
  }
  // A file that another program has written may go without a checksum.
  const auto stated = file.metadata.find("checksum");
  if (unclaimed != 0 || (stated != file.metadata.end() && stated->second != checksum(file))) {
    throw InputError("it is damaged: its content does not match its checksum");
  }
  return file;
}

}  // namespace tengen
