// The checks, and the areas that main() runs.
#pragma once

#include <cmath>
#include <type_traits>

#include "warren/geometry/vector.hpp"

#define CHECK(...) ::release1::check(bool(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)

namespace release1 {

/// A check that fails is printed, and makes the exit status nonzero.
void check(bool holds, const char* condition, const char* file, int line);

inline bool isNear(double a, double b, double margin = 1e-3) { return std::abs(a - b) <= margin; }

template <class T>
bool isNear(warren::Vector3<T> a, std::type_identity_t<warren::Vector3<T>> b,
            double margin = 1e-3) {
  return isNear(a.x, b.x, margin) && isNear(a.y, b.y, margin) && isNear(a.z, b.z, margin);
}

template <class List, class Item>
bool lists(const List& list, const Item& wanted) {
  for (const auto& item : list)
    if (item == wanted) return true;
  return false;
}

/// Whether each of these data members has exactly the type T.
template <class T, class... Members, class... Classes>
constexpr bool are(Members Classes::*...) {
  return (std::is_same_v<T, Members> && ...);
}

/// Whether a constant has exactly the type and the value of `expected`.
template <class T, class Expected>
constexpr bool is(T constant, Expected expected) {
  return std::is_same_v<T, Expected> && constant == expected;
}

void checkGeometry();
void checkLevel();
void checkCollision();
void checkCharacter();
void checkVisibility();
void checkCompile();
void checkImport();

}  // namespace release1
