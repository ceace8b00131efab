// A game that links the compiler, and compiles its level when it starts.
#include <iostream>
#include <warren/compiler/compile.hpp>
#include <warren/compiler/import.hpp>
#include <warren/warren.hpp>

int main() {
  const std::array<std::filesystem::path, 1> files = {"room.obj"};
  const auto imported = warren::importScene(files);
  if (!imported) return 1;
  const auto compiled = warren::compile(imported->scene);
  if (!compiled) return 1;
  const auto level = warren::Level::view(compiled->level);
  if (!level) return 1;
  std::cout << level->info().area << " square metres\n";
}
