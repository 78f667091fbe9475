// Reads and edits the labels and shapes that a node draws on the board.
#pragma once

#include <map>

#include "game/records/properties.h"

namespace tengen {

// The shapes' names, and their properties.
inline constexpr std::array<std::string_view, 4> kShapeNames = {"triangle", "square", "circle",
                                                                "cross"};
inline constexpr std::array<std::string_view, 4> kShapeProperties = {"TR", "SQ", "CR", "MA"};

bool is_mark(const Property& property);

// Both functions skip marks that are off the board.
std::map<Point, std::string> labels_of(const RecordNode& node, const Rules& rules);
// A shape is given as its index in kShapeNames.
std::map<Point, int> shapes_of(const RecordNode& node, const Rules& rules);

// Removes the point's mark, or else adds the shape. The shape "letter" is the first unused letter.
void toggle_mark(RecordNode& node, Point point, std::string_view shape, const Rules& rules);

}  // namespace tengen
