// Builds an ONNX graph of operator set 17, node by node.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "support/protobuf.h"

namespace tengen::onnx {

// A tensor's name.
using Value = std::string;
using Wholes = std::vector<std::int64_t>;

// These make a node's attributes.
Message whole_attribute(std::string_view name, std::int64_t number);
Message list_attribute(std::string_view name, const Wholes& numbers);
Message real_attribute(std::string_view name, float number);

class Graph {
 public:
  // Floats, whose shape is `each` after any number of positions.
  Value input(const std::string& name, const Wholes& each);
  void output(const std::string& name, const Value& value, const Wholes& each);

  // Constants. One that has a `name` is stored only once.
  Value numbers(std::span<const float> values, const Wholes& shape, std::string name = "");
  Value number(float value) { return numbers({&value, 1}, {}); }
  Value wholes(const Wholes& values, const Wholes& shape);
  Value list(const Wholes& values) { return wholes(values, {std::ssize(values)}); }
  Value indices(const std::vector<std::int32_t>& values, const Wholes& shape);

  // The first of its results.
  Value op(std::string_view type, const std::vector<Value>& inputs,
           const std::vector<Message>& attributes = {}, int results = 1);

  Value add(const Value& one, const Value& other) { return op("Add", {one, other}); }
  Value sub(const Value& one, const Value& other) { return op("Sub", {one, other}); }
  Value mul(const Value& one, const Value& other) { return op("Mul", {one, other}); }
  Value relu(const Value& value) { return op("Relu", {value}); }
  Value clip(const Value& value, float low, float high);
  Value reshape(const Value& value, const Wholes& shape) {
    return op("Reshape", {value, list(shape)});
  }
  Value unsqueeze(const Value& value, const Wholes& axes) {
    return op("Unsqueeze", {value, list(axes)});
  }
  Value concat(const std::vector<Value>& values, int axis);
  Value gather(const Value& table, const Value& indices, int axis = 0);
  Value reduce(std::string_view type, const Value& value, int axis, bool keeps_axis = false);
  Value sum(const Value& value, int axis, bool keeps_axis = false);
  Value as_floats(const Value& value);
  Value as_indices(const Value& value);

  std::string model(const std::map<std::string, std::string>& properties) const;

 private:
  Value new_name(std::string_view kind);
  Value constant(Value name, int type, const Wholes& shape, std::string_view bytes);

  Message graph_;
  std::set<Value> constants_;
  int names_ = 0;
};

}  // namespace tengen::onnx
