#include "game/records/marks.h"

#include <algorithm>

#include "support/text.h"

namespace tengen {
namespace {

PointSet marked_points(const Property& mark, const Rules& rules) {
  const std::size_t end = mark.name == "LB" ? mark.value.find(':') : std::string::npos;
  try {
    return parse_sgf_area(std::string_view(mark.value).substr(0, end), rules);
  } catch (const InputError&) {
    return {};
  }
}

// Returns whether the point had a mark. The rest of a marked rectangle becomes single points.
bool erase_marks(RecordNode& node, Point point, const Rules& rules) {
  const auto covers = [&](const Property& property) {
    return is_mark(property) && marked_points(property, rules).contains(point);
  };
  std::vector<Property> erased;
  std::ranges::copy_if(node.properties, std::back_inserter(erased), covers);
  std::erase_if(node.properties, covers);
  for (const Property& mark : erased) {
    const PointSet area = marked_points(mark, rules);
    for (const Point other : area) {
      if (other != point) node.add(mark.name, sgf_point(other, rules));
    }
  }
  return !erased.empty();
}

}  // namespace

bool is_mark(const Property& property) {
  return property.name == "LB" || std::ranges::count(kShapeProperties, property.name) > 0;
}

std::map<Point, std::string> labels_of(const RecordNode& node, const Rules& rules) {
  std::map<Point, std::string> labels;
  for (const Property& property : node.properties) {
    const std::size_t colon = property.value.find(':');
    if (property.name != "LB" || colon == std::string::npos) continue;
    if (const PointSet area = marked_points(property, rules); !area.empty())
      labels[area.first()] = property.value.substr(colon + 1);
  }
  return labels;
}

std::map<Point, int> shapes_of(const RecordNode& node, const Rules& rules) {
  std::map<Point, int> shapes;
  for (const Property& property : node.properties) {
    const auto shape =
        std::ranges::find(kShapeProperties, property.name) - kShapeProperties.begin();
    if (shape == std::ssize(kShapeProperties)) continue;
    const PointSet area = marked_points(property, rules);
    for (const Point point : area) shapes[point] = static_cast<int>(shape);
  }
  return shapes;
}

void toggle_mark(RecordNode& node, Point point, std::string_view shape, const Rules& rules) {
  const int chosen = shape == "letter" ? -1 : parse_choice(shape, kShapeNames);
  if (erase_marks(node, point, rules)) return;
  if (chosen >= 0) return node.add(kShapeProperties[chosen], sgf_point(point, rules));
  const std::map<Point, std::string> labels = labels_of(node, rules);
  std::string letter = "A";
  while (letter < "Z" &&
         std::ranges::any_of(labels, [&](auto& each) { return each.second == letter; }))
    ++letter.front();
  node.add("LB", sgf_point(point, rules) + ':' + letter);
}

}  // namespace tengen
