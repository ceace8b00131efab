// Helpers for hot loops whose tests the processor cannot predict. A branch that it guesses wrongly
// costs more than the needless work that these do in its place.
#pragma once

#include <algorithm>
#include <cstdint>

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

namespace warren {

/// Returns `a && b`, without the branch that would skip `b`.
constexpr bool bothHold(bool a, bool b) { return (int(a) & int(b)) != 0; }

// These give what std::min and std::max do, which WebAssembly has as one instruction only for
// vectors. Its engines would branch on the comparison of two numbers.
#ifdef __wasm_simd128__
inline double lesser(double a, double b) {
  return wasm_f64x2_extract_lane(wasm_f64x2_pmin(wasm_f64x2_splat(a), wasm_f64x2_splat(b)), 0);
}
inline double greater(double a, double b) {
  return wasm_f64x2_extract_lane(wasm_f64x2_pmax(wasm_f64x2_splat(a), wasm_f64x2_splat(b)), 0);
}
#else
inline double lesser(double a, double b) { return std::min(a, b); }
inline double greater(double a, double b) { return std::max(a, b); }
#endif

/// Filters items into an array. Each item is written, but only one that is wanted is counted, so
/// the array needs room for the first unwanted one too.
template <class Item>
class BranchlessList {
 public:
  explicit BranchlessList(Item* items) : items_(items) {}

  void addIf(bool isWanted, Item item) {
    items_[size_] = item;
    size_ += uint32_t(isWanted);
  }

  uint32_t size() const { return size_; }

 private:
  Item* items_;
  uint32_t size_ = 0;
};

}  // namespace warren
