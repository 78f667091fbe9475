// The fields' numbers are those of onnx.proto.
#include "model/onnx/graph.h"

#include <fmt/format.h>

namespace tengen::onnx {
namespace {

constexpr int kFileVersion = 8;
constexpr int kOperatorSet = 17;
// Of a tensor's entries.
constexpr int kFloat = 1;
constexpr int kInt32 = 6;
constexpr int kInt64 = 7;

Message value_info(const std::string& name, const Wholes& each) {
  Message shape;
  shape.part(1, Message().text(2, "positions"));
  for (const std::int64_t length : each) shape.part(1, Message().whole(1, length));
  return Message().text(1, name).part(2,
                                      Message().part(1, Message().whole(1, kFloat).part(2, shape)));
}

}  // namespace

Message whole_attribute(std::string_view name, std::int64_t number) {
  return Message().text(1, name).whole(3, number).whole(20, 2);
}

Message list_attribute(std::string_view name, const Wholes& numbers) {
  Message attribute = Message().text(1, name).whole(20, 7);
  for (const std::int64_t number : numbers) attribute.whole(8, number);
  return attribute;
}

Message real_attribute(std::string_view name, float number) {
  return Message().text(1, name).real(2, number).whole(20, 1);
}

Value Graph::input(const std::string& name, const Wholes& each) {
  graph_.part(11, value_info(name, each));
  return name;
}

void Graph::output(const std::string& name, const Value& value, const Wholes& each) {
  graph_.part(1, Message().text(1, value).text(2, name).text(4, "Identity"));
  graph_.part(12, value_info(name, each));
}

Value Graph::new_name(std::string_view kind) { return fmt::format("{}_{}", kind, ++names_); }

Value Graph::constant(Value name, int type, const Wholes& shape, std::string_view bytes) {
  if (name.empty()) name = new_name("constant");
  if (!constants_.insert(name).second) return name;
  Message tensor;
  for (const std::int64_t length : shape) tensor.whole(1, length);
  graph_.part(5, tensor.whole(2, type).text(8, name).text(9, bytes));
  return name;
}

Value Graph::numbers(std::span<const float> values, const Wholes& shape, std::string name) {
  return constant(std::move(name), kFloat, shape, bytes_of(values));
}

Value Graph::wholes(const Wholes& values, const Wholes& shape) {
  return constant("", kInt64, shape, bytes_of(values));
}

Value Graph::indices(const std::vector<std::int32_t>& values, const Wholes& shape) {
  return constant("", kInt32, shape, bytes_of(values));
}

Value Graph::op(std::string_view type, const std::vector<Value>& inputs,
                const std::vector<Message>& attributes, int results) {
  Message node;
  Value first = new_name(type);
  for (const Value& input : inputs) node.text(1, input);
  for (int result = 0; result < results; ++result)
    node.text(2, result == 0 ? first : new_name(type));
  for (const Message& attribute : attributes) node.part(5, attribute);
  graph_.part(1, node.text(4, type));
  return first;
}

Value Graph::clip(const Value& value, float low, float high) {
  return op("Clip", {value, number(low), number(high)});
}

Value Graph::concat(const std::vector<Value>& values, int axis) {
  return op("Concat", values, {whole_attribute("axis", axis)});
}

Value Graph::gather(const Value& table, const Value& indices, int axis) {
  return op("Gather", {table, indices}, {whole_attribute("axis", axis)});
}

Value Graph::reduce(std::string_view type, const Value& value, int axis, bool keeps_axis) {
  return op(type, {value},
            {list_attribute("axes", {axis}), whole_attribute("keepdims", keeps_axis)});
}

// In this operator set, only a sum takes its axes as an input.
Value Graph::sum(const Value& value, int axis, bool keeps_axis) {
  return op("ReduceSum", {value, list({axis})}, {whole_attribute("keepdims", keeps_axis)});
}

Value Graph::as_floats(const Value& value) {
  return op("Cast", {value}, {whole_attribute("to", kFloat)});
}

Value Graph::as_indices(const Value& value) {
  return op("Cast", {value}, {whole_attribute("to", kInt32)});
}

std::string Graph::model(const std::map<std::string, std::string>& properties) const {
  Message model;
  model.whole(1, kFileVersion).text(2, "Tengen").part(7, Message(graph_).text(2, "net"));
  model.part(8, Message().text(1, "").whole(2, kOperatorSet));
  for (const auto& [key, value] : properties) model.part(14, Message().text(1, key).text(2, value));
  return model.bytes();
}

}  // namespace tengen::onnx
