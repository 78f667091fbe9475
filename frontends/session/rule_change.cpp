#include "frontends/session/rule_change.h"

namespace tengen {

Record under_rules(Record record, const Rules& rules) {
  // A result that only repeats the board's goes when that does.
  if (record.root().value("RE") == result_value(record.position.result()))
    record.root().set("RE", "");
  record.position = Position(resized(rules, record.rules().width, record.rules().height));
  record.rules_assumed = false;
  record.replay(Record::BadMoves::Refuse);
  return record;
}

}  // namespace tengen
