// Safetensors files, with a format name, a version and a checksum in their metadata.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace tengen {

struct FileFormat {
  std::string_view name;
  int version;
};

// Its values are finite 32-bit floats, and there is at least one.
struct StoredTensor {
  std::vector<std::int64_t> shape;
  std::vector<float> values;
};

// A tensor of any other type, which only a user's model has. It may be empty.
struct RawTensor {
  // The name that safetensors has for the type, such as "I64".
  std::string type;
  std::vector<std::int64_t> shape;
  std::string bytes;
};

struct TensorFile {
  std::map<std::string, std::string> metadata;
  std::map<std::string, StoredTensor> tensors;
  std::map<std::string, RawTensor> raw_tensors{};

  // A missing entry is an InputError.
  const std::string& text(const std::string& key) const;
  // The default limit is a number that no run reaches and that sums cannot overflow.
  std::int64_t count(const std::string& key, std::int64_t least = 0,
                     std::int64_t most = 1'000'000'000'000'000) const;
  const std::vector<float>& values(const std::string& name,
                                   const std::vector<std::int64_t>& shape) const;
};

// Returns the file's bytes. A long file that does not begin like a file of this format is refused
// unread.
std::string read_tensor_file(const std::filesystem::path& path, const FileFormat& format);

std::string encode_tensor_file(const TensorFile& file, const FileFormat& format);

// Anything but a whole file of this format, at this version or an older one, is an InputError.
TensorFile decode_tensor_file(std::string_view bytes, const FileFormat& format);

}  // namespace tengen
