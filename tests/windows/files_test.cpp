// What is different about files on Windows. tests/formats has the missing and the empty ones.
#ifdef _WIN32
#include <windows.h>

#include "tests/support/catch.hpp"
#include "tests/support/temp_folder.hpp"
#include "warren/warren.h"
#include "warren/warren.hpp"

namespace warren::test {
namespace {

std::string storedLevel() {
  std::ifstream file(WARREN_SOURCE_DIR "/tests/formats/version1/level.wrn", std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

std::string utf8Of(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

Result<Level> open(const std::filesystem::path& path) { return Level::open(utf8Of(path).c_str()); }

TEST_CASE("paths are UTF-8, in C++ and in C") {
  const TempFolder folder;
  const auto path =
      folder.write(GENERATE(as<std::wstring>{}, L"höhle.wrn", L"洞窟/пещера 🐇.wrn"), storedLevel());
  CHECK(open(path));
  WarrenLevel* level = warrenOpenLevel(utf8Of(path).c_str(), nullptr);
  CHECK(level != nullptr);
  warrenCloseLevel(level);
}

TEST_CASE("a path that is not UTF-8 names no file") {
  const TempFolder folder;
  folder.write(L"höhle.wrn", storedLevel());
  const Result<Level> level = Level::open((utf8Of(folder.path()) + "\\h\xf6hle.wrn").c_str());
  REQUIRE_FALSE(level);
  CHECK(level.error().code == ErrorCode::Unreadable);
  CHECK(level.error().message == "cannot read the level: No such file or directory");
}

TEST_CASE("a damaged file is refused, and let go") {
  const TempFolder folder;
  std::string bytes = storedLevel();
  SECTION("cut short") { bytes.resize(bytes.size() / 2); }
  SECTION("one bit") { bytes[bytes.size() / 2] ^= 4; }
  const Result<Level> level = open(folder.write("a.wrn", bytes));
  REQUIRE_FALSE(level);
  CHECK(level.error().code == ErrorCode::Damaged);
  // Windows would refuse this while a handle was left.
  CHECK(open(folder.write("a.wrn", storedLevel())));
}

}  // namespace
}  // namespace warren::test
#endif
