#include <system_error>

#include "bindings/python/bindings.h"
#include "game/plugin/plugin.h"
#include "support/control_groups.h"

namespace tengen::python {
namespace {

void translate(const std::exception_ptr& failure, void* /*payload*/) {
  try {
    std::rethrow_exception(failure);
  } catch (const std::system_error& error) {
    PyErr_SetString(PyExc_OSError, error.what());
  } catch (const InputError& error) {
    // A message may quote a part of a character.
    const std::string text = error.what();
    PyErr_SetObject(
        PyExc_ValueError,
        nb::steal(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace")).ptr());
  }
}

}  // namespace
}  // namespace tengen::python

// NOLINTNEXTLINE(performance-unnecessary-value-param): the macro declares it.
NB_MODULE(_core, module) {
  using namespace tengen::python;
  nb::register_exception_translator(translate);
  const nb::exception<tengen::MissingPlugin> missing_game(module, "MissingGame", PyExc_ValueError);
  // A notebook may hold objects until the interpreter ends.
  nb::set_leak_warnings(false);
  nb::module_::import_("atexit").attr("register")(nb::cpp_function(&Caller::end_others));
  module.attr("version") = TENGEN_VERSION;
  module.def("usable_cores", [] { return tengen::usable_cores(); });
  bind_games(module);
  bind_rules(module);
  bind_nets(module);
  bind_players(module);
  bind_commands(module);
}
