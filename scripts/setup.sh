# shellcheck shell=bash
# Shared by the other scripts and .ci/run: installs what is missing and builds what is
# stale. It writes to standard error only and never reads standard input.
#
# TENGEN_SETUP picks the route: conda, debian, or system (install nothing; CMake finds the
# libraries through CMAKE_PREFIX_PATH). By default it is the first of conda and debian that works.
# What scripts/pack-offline writes takes a fourth route, bundle, which installs nothing and builds
# against python3's PyTorch. On the other routes, TENGEN_CUDA=1 takes a LibTorch with CUDA.
# TENGEN_SANITIZE=LIST builds all that needs no LibTorch with those sanitizers. Each of them has a
# build directory of its own.

root=$(cd -- "$(dirname -- "$(realpath -- "${BASH_SOURCE[0]}")")/.." && pwd)
cache=${XDG_CACHE_HOME:-~/.cache}/tengen
# Installed programs and packages keep using the libraries, so those are not in a cache.
libraries=${XDG_DATA_HOME:-~/.local/share}/tengen-libraries
# Only an offline bundle has this folder of libraries.
bundled=$root/bundled

# Without an optimised BLAS, Debian's LibTorch trains several times slower.
debian_packages=(g++ cmake ninja-build libtorch-dev libopenblas0-openmp libhwy-dev libeigen3-dev
  libyaml-cpp-dev libcli11-dev nlohmann-json3-dev libfmt-dev libzstd-dev libzip-dev libcpp-httplib-dev
  libpugixml-dev pkgconf libncurses-dev libgtest-dev libgmock-dev libopenmpi-dev openmpi-bin)

fail() {
  printf 'tengen: %s\n' "$*" >&2
  exit 1
}

misuse() {
  printf 'tengen: %s\n' "$*" >&2
  exit 2
}

# Only GNU's nproc knows which cores this process may use.
cores() { nproc 2>/dev/null || getconf _NPROCESSORS_ONLN; }

# Waits until no other process has locked the file that is open as descriptor 9. The kernel's lock
# cannot outlive a killed holder. Systems without util-linux reach it through Perl, and with neither
# there is no lock.
hold_lock() {
  if type -P flock >/dev/null; then
    flock 9
  elif type -P perl >/dev/null; then
    perl -e 'flock STDIN, 2' <&9
  fi
}

# Prints the first conda-style package manager found. Shell set-ups often expose one only as a
# function, with its path in a variable.
conda_tool() {
  local name
  for name in micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}"; do
    type -P "$name" && return
  done
  return 1
}

# Makes the environment that the file $1 describes, once, and prints its directory. It is named
# after the file's content, so clones share it and a changed file gets a fresh one. Further
# arguments go to the package manager.
conda_environment() {
  local prefix=$cache tool
  [[ $1 != "$root"/environment*.yml ]] || prefix=$libraries
  prefix+=/env-$(cksum <"$1" | cut -d ' ' -f 1)
  if [[ ! -e $prefix/.complete ]]; then
    tool=$(conda_tool) || fail "micromamba, mamba or conda is needed to install $1"
    mkdir -p "${prefix%/*}"
    (
      hold_lock
      [[ -e $prefix/.complete ]] && exit
      echo "tengen: installing $1 into $prefix (once)"
      rm -rf "$prefix"
      CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true \
        "$tool" env create --quiet --prefix "$prefix" --file "$@" && touch "$prefix/.complete"
    ) 9>"$prefix.lock" </dev/null >&2 || fail "$tool could not install $1"
  fi
  echo "$prefix"
}

# Installs those of the given Debian packages that are missing.
debian_install() {
  local installed missing=() package as_root=()
  installed=$(dpkg-query --show --showformat '${Package} ${db:Status-Status}\n' "$@" 2>/dev/null) || true
  for package in "$@"; do
    grep -qxF "$package installed" <<<"$installed" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    type -P sudo >/dev/null || fail "as root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  echo "tengen: installing ${missing[*]}" >&2
  {
    "${as_root[@]}" apt-get update -qq &&
      "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --yes --no-install-recommends "${missing[@]}"
  } </dev/null >&2 || fail "could not install; as root, run: apt-get install ${missing[*]}"
}

choose_route() {
  if [[ -n ${TENGEN_SETUP:-} ]]; then
    echo "$TENGEN_SETUP"
  elif [[ -d $bundled ]]; then
    echo bundle
  elif conda_tool >/dev/null; then
    echo conda
  elif type -P apt-get >/dev/null; then
    echo debian
  else
    fail "install micromamba (https://mamba.readthedocs.io), mamba or conda, and run this again." \
      "Or install a C++20 compiler, CMake, Ninja, LibTorch, Highway, Eigen, yaml-cpp, CLI11," \
      "nlohmann/json, fmt, zstd, libzip, pugixml, cpp-httplib, ncurses, GoogleTest and MPI" \
      "yourself, and set TENGEN_SETUP=system."
  fi
}

# Adds to `cmake_options` for an offline bundle. They name Python and nvcc, so that the build is
# configured again when the path leads to others.
use_bundle() {
  local tool nvcc
  [[ -d $bundled ]] || fail "the bundle route works only in what scripts/pack-offline writes"
  for tool in python3 cmake ninja; do
    type -P $tool >/dev/null || fail "the offline bundle needs $tool on the path"
  done
  nvcc=$(PATH=$PATH:${CUDA_HOME:-/usr/local/cuda}/bin type -P nvcc) || true
  cmake_options+=("-DTENGEN_BUNDLED=$bundled" "-DTENGEN_COMMIT=$(<"$bundled/commit")"
    "-DTENGEN_WHEEL=$(type -P python3)" "-DCMAKE_CUDA_COMPILER=$nvcc")
  # The bundle's ncurses would look for descriptions of terminals only where it was packed.
  export TERMINFO_DIRS=${TERMINFO_DIRS:-/etc/terminfo:/lib/terminfo:/usr/share/terminfo}
}

# Installs the dependencies. Sets `build`, `tools_path` and `cmake_options`.
set_up() {
  local route prefix file=environment.yml
  route=$(choose_route) || exit
  build=$root/build/$route
  tools_path=$PATH
  cmake_options=(-G Ninja -DCMAKE_BUILD_TYPE=Release)
  if [[ ${TENGEN_CUDA:-0} != 0 && $route != bundle ]]; then
    [[ $route != debian ]] || fail "TENGEN_CUDA needs micromamba, mamba or conda"
    file=environment-cuda.yml
    build+=-cuda
    # With these two settings, neither conda nor LibTorch's CMake files look for a GPU.
    export CONDA_OVERRIDE_CUDA=13.0
    cmake_options+=("-DTORCH_CUDA_ARCH_LIST=8.0 9.0+PTX")
  fi
  if [[ -n ${TENGEN_SANITIZE:-} ]]; then
    build+=-${TENGEN_SANITIZE//,/-}
    cmake_options+=("-DTENGEN_SANITIZE=$TENGEN_SANITIZE" -DTENGEN_TORCH=OFF)
  fi
  case $route in
    conda)
      prefix=$(conda_environment "$root/$file") || exit
      tools_path=$prefix/bin:$PATH
      cmake_options+=("-DCMAKE_PREFIX_PATH=$prefix" "-DCMAKE_CXX_COMPILER=$prefix/bin/g++"
        "-DCMAKE_C_COMPILER=$prefix/bin/gcc")
      ;;
    debian) debian_install "${debian_packages[@]}" ;;
    bundle) use_bundle ;;
    system) ;;
    *) fail "TENGEN_SETUP is '$route'; it must be conda, debian or system" ;;
  esac
  [[ -z ${TENGEN_WERROR:-} ]] || cmake_options+=(-DCMAKE_COMPILE_WARNING_AS_ERROR=ON)
}

# Does the same for the self-contained build named $1, but installs no compiler.
set_up_standalone() {
  local prefix
  prefix=$(conda_environment "$root/frontends/standalone/environment.yml") || exit
  build=$root/build/standalone-$1
  tools_path=$prefix/bin:$PATH
  cmake_options=(-G Ninja -DCMAKE_BUILD_TYPE=Release -DTENGEN_TORCH=OFF "-DTENGEN_STANDALONE=$prefix")
  [[ -z ${TENGEN_WERROR:-} ]] || cmake_options+=(-DCMAKE_COMPILE_WARNING_AS_ERROR=ON)
}

# Configures the build directory, unless that is done.
configure() {
  local stamp="$root ${cmake_options[*]}"
  [[ $(cat "$build/.configured" 2>/dev/null) != "$stamp" ]] || return 0
  echo "tengen: configuring $build"
  mkdir -p "$build"
  PATH=$tools_path cmake --fresh -S "$root" -B "$build" "${cmake_options[@]}" \
    >"$build/configure.log" 2>&1 || { cat "$build/configure.log" && exit 1; }
  sed -n '/^tengen: /p' "$build/configure.log"
  echo "$stamp" >"$build/.configured"
}

# Builds the given targets, in silence when nothing is stale.
build_targets() {
  mkdir -p "$build"
  (
    hold_lock
    configure
    PATH=$tools_path
    [[ $(ninja -C "$build" -n "$@") == *"no work to do"* ]] || ninja -C "$build" -j "$(cores)" "$@"
  ) 9>"$build/.lock" </dev/null >&2 || fail "the build failed"
}
