// Reads and writes a pairing's results as JSON. The enclosing file says who `a` and `b` are.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "arena/pairing.h"

namespace tengen {

// Adds `wins`, `draws`, `losses` and `groups` to the object `json`.
void write_results(const Pairing& pairing, nlohmann::ordered_json& json);
// Counts that are missing or do not add up are an InputError.
Pairing read_results(int a, int b, const nlohmann::json& json);

}  // namespace tengen
