// The four functions of Highway's compiled library that Tengen calls, for builds that have only its
// headers.
#include <hwy/aligned_allocator.h>
#include <hwy/targets.h>

#include <new>

namespace hwy {
namespace {

constexpr std::align_val_t kAlignment{HWY_ALIGNMENT};

}  // namespace

// The features are those that Highway compiles each target with, in hwy/ops/set_macros-inl.h.
int64_t SupportedTargets() {
  int64_t targets = HWY_STATIC_TARGET;
#if HWY_ARCH_X86
#define HAS __builtin_cpu_supports
  if (!(HAS("avx2") && HAS("bmi") && HAS("bmi2") && HAS("fma") && HAS("f16c") && HAS("aes") &&
        HAS("pclmul"))) {
    return targets;
  }
  targets |= HWY_AVX2;
  if (!(HAS("avx512f") && HAS("avx512cd") && HAS("avx512vl") && HAS("avx512dq") && HAS("avx512bw")))
    return targets;
  targets |= HWY_AVX3;
  if (HAS("avx512vbmi") && HAS("avx512vbmi2") && HAS("avx512vnni") && HAS("avx512bitalg") &&
      HAS("avx512vpopcntdq") && HAS("vpclmulqdq") && HAS("vaes") && HAS("gfni")) {
    targets |= HWY_AVX3_DL;
  }
#undef HAS
#endif
  return targets;
}

ChosenTarget& GetChosenTarget() {
  static ChosenTarget chosen;
  return chosen;
}

void* AllocateAlignedBytes(size_t payload_size, AllocPtr /*alloc_ptr*/, void* /*opaque_ptr*/) {
  return operator new(payload_size, kAlignment, std::nothrow);
}

void FreeAlignedBytes(const void* aligned_pointer, FreePtr /*free_ptr*/, void* /*opaque_ptr*/) {
  operator delete(const_cast<void*>(aligned_pointer), kAlignment);
}

}  // namespace hwy
