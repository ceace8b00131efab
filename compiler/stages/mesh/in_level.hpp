#pragma once

namespace warren {

/// A point, direction, box or triangle in the level's coordinates, which the file and the report
/// use. The stages work in the coordinates of the Frame, and hold those in bare vectors. Taking one
/// kind for the other therefore does not compile.
template <class T>
struct InLevel {
  InLevel() = default;
  explicit InLevel(const T& inLevel) : value(inLevel) {}

  T value{};
};

}  // namespace warren
