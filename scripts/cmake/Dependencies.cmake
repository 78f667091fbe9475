# Finds the libraries that Tengen is built on.

if(TENGEN_BUNDLED)
  list(PREPEND CMAKE_PREFIX_PATH "${TENGEN_BUNDLED}")
  # These headers come before the copy of fmt in PyTorch's wheel, and this libstdc++, which the
  # libraries need, before the compiler's older one.
  include_directories(SYSTEM "${TENGEN_BUNDLED}/include")
  link_directories("${TENGEN_BUNDLED}/lib")
  # With RUNPATH in place of RPATH, LD_LIBRARY_PATH serves a program that is carried elsewhere.
  add_link_options(LINKER:--enable-new-dtags)
endif()

# For MPI.
enable_language(C)
find_package(CLI11 REQUIRED)
set(CURSES_NEED_NCURSES ON)
set(CURSES_NEED_WIDE ON)
find_package(Curses REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
# Where GNU's library is installed, its header hides the C library's own.
find_library(Iconv_LIBRARY iconv)
if(Iconv_LIBRARY)
  set(Iconv_IS_BUILT_IN OFF)
endif()
find_package(Iconv REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(Threads REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(zstd REQUIRED)
# Debian's CMake package for libzip also wants its tools.
find_path(ZIP_INCLUDE_DIR zip.h REQUIRED)
find_library(ZIP_LIBRARY zip REQUIRED)
find_package(httplib CONFIG QUIET)
# Debian describes its build of cpp-httplib to pkg-config alone.
if(httplib_FOUND)
  # The server has no TLS. Inside Python, this libssl could meet an older libcrypto and fail to load.
  get_target_property(type httplib::httplib TYPE)
  if(type STREQUAL INTERFACE_LIBRARY)
    foreach(property INTERFACE_COMPILE_DEFINITIONS INTERFACE_LINK_LIBRARIES)
      get_target_property(items httplib::httplib ${property})
      list(FILTER items EXCLUDE REGEX "OPENSSL|OpenSSL")
      set_property(TARGET httplib::httplib PROPERTY ${property} ${items})
    endforeach()
  endif()
else()
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(httplib REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)
  add_library(httplib::httplib ALIAS PkgConfig::httplib)
endif()
if(TENGEN_TORCH AND TENGEN_WHEEL)
  include("${CMAKE_CURRENT_LIST_DIR}/Wheel.cmake")
elseif(TENGEN_TORCH)
  find_package(Torch REQUIRED)
endif()
