#include <iostream>
#include <warren/warren.hpp>

int main() {
  const auto level = warren::Level::open("room.wrn");
  if (!level) {
    std::cerr << level.error().message << '\n';
    return 1;
  }
  if (const auto hit = warren::castRay(*level, {1, 1, 1}, {1, 100, 1}))
    std::cout << "the ceiling is at " << hit->point.y << " m\n";
}
